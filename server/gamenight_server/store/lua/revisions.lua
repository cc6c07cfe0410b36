#!lua flags=no-writes
-- Gives the revisions of matches, and an empty one for a match that is gone.
--
-- KEYS: their heads.

local revisions = {}
for index, key in ipairs(KEYS) do
  local revision = redis.pcall('GETRANGE', key, '0', '23')
  revisions[index] = type(revision) == 'string' and revision or ''
end
return revisions
