#!lua flags=allow-oom
-- Keeps members in a sorted set until a time, and drops some whose time has passed.
--
-- KEYS: the set.
-- ARGV: now, that time, and then the members.

local now, kept_until = unpack(ARGV, 1, 2)

for _, member in ipairs(redis.call('ZRANGE', KEYS[1], '-inf', now, 'BYSCORE', 'LIMIT', 0, 1000)) do
  redis.call('ZREM', KEYS[1], member)
end
for index = 3, #ARGV do
  redis.call('ZADD', KEYS[1], kept_until, ARGV[index])
end
redis.call('PEXPIREAT', KEYS[1], math.ceil(kept_until) * 1000)
