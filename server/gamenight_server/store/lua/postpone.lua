#!lua
-- Puts a match's due time off, unless a commit has come since it was read, and set its own.
--
-- KEYS: the match's head, the partition's due times.

local id, revision, due = unpack(ARGV)

if redis.call('GETRANGE', KEYS[1], '0', '23') == revision then
  redis.call('ZADD', KEYS[2], 'XX', due, id)
end
