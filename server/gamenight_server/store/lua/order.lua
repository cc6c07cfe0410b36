#!lua flags=allow-oom
-- Gives or withdraws one of the operator's orders, even when Redis is full.
--
-- KEYS: the orders; their revision.

local name, value, revision = unpack(ARGV)

if value == '' then
  redis.call('HDEL', KEYS[1], name)
else
  redis.call('HSET', KEYS[1], name, value)
end
redis.call('SET', KEYS[2], revision)
return 1
