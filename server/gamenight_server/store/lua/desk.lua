#!lua flags=allow-oom
-- Takes matches off a player's desk, unless they have been entered again since it was read.
--
-- KEYS: the desk.
-- ARGV: each match's id, and then its entry as it was read.

local entries = {}
local fields = redis.call('HGETALL', KEYS[1])
for index = 1, #fields, 2 do
  entries[fields[index]] = fields[index + 1]
end
for index = 1, #ARGV, 2 do
  if entries[ARGV[index]] == ARGV[index + 1] then
    redis.call('HDEL', KEYS[1], ARGV[index])
  end
end
