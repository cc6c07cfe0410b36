#!lua flags=allow-oom
-- Adds to the bytes that an address has stored in this period, and sums those not yet expired.
--
-- KEYS: the address's bytes, by period.

local bytes, period, oldest, milliseconds = unpack(ARGV)

if bytes ~= '0' then
  redis.call('HINCRBY', KEYS[1], period, bytes)
  redis.call('PEXPIRE', KEYS[1], milliseconds)
end
local sum, stored = 0, redis.call('HGETALL', KEYS[1])
for index = 1, #stored, 2 do
  if tonumber(stored[index]) < tonumber(oldest) then
    redis.call('HDEL', KEYS[1], stored[index])
  else
    sum = sum + stored[index + 1]
  end
end
return sum
