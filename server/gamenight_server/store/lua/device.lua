#!lua flags=allow-oom
-- Notes what a player's key stands for, unless a later edition is there. A key can be revoked even
-- when Redis is full.
--
-- KEYS: the device.

local edition, holder, pepper, milliseconds = unpack(ARGV)

local known = {}
local fields = redis.call('HGETALL', KEYS[1])
for index = 1, #fields, 2 do
  known[fields[index]] = fields[index + 1]
end
if tonumber(known.edition or 0) < tonumber(edition) then
  redis.call('HSET', KEYS[1], 'edition', edition, 'holder', holder, 'pepper', known.pepper or pepper)
  if milliseconds ~= '' then
    redis.call('PEXPIRE', KEYS[1], milliseconds)
  end
end
