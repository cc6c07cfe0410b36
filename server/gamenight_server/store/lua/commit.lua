#!lua
-- Saves one change to one match, if nobody else has changed it since it was read.
-- Everything is checked before anything is written, since a script can't be rolled back.
--
-- KEYS: revision, state, log, the partition's due times; then the keys of `extras`, in its order.

local revision_key, state_key, log_key, due_key = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local id, expected, revision, state, keep_ms, due, own_listeners, extras = unpack(ARGV, 1, 8)
local FIRST_ENTRY, FIRST_EXTRA_KEY = 9, 5

if (redis.call('GET', revision_key) or '') ~= expected then
  return 'conflict'
end

-- Only seating needs extras: values to compare and set, and lobby indexes to leave and enter.
if extras ~= '' then
  extras = cjson.decode(extras)
  local key = FIRST_EXTRA_KEY
  for offset, swap in ipairs(extras.swaps) do
    if (redis.call('GET', KEYS[key + offset - 1]) or '') ~= swap.expected then
      return 'taken'
    end
  end
  for _, swap in ipairs(extras.swaps) do
    redis.call('SET', KEYS[key], swap.value, 'EX', swap.seconds)
    key = key + 1
  end
  for _ = 1, extras.leave do
    redis.call('ZREM', KEYS[key], id)
    key = key + 1
  end
  for index = key, #KEYS do
    redis.call('ZADD', KEYS[index], extras.created, id)
  end
end

redis.call('SET', revision_key, revision, 'PX', keep_ms)
redis.call('SET', state_key, state, 'PX', keep_ms)
if #ARGV >= FIRST_ENTRY then
  redis.call('RPUSH', log_key, unpack(ARGV, FIRST_ENTRY))
end
redis.call('PEXPIRE', log_key, keep_ms)

if due == '' then
  redis.call('ZREM', due_key, id)
else
  redis.call('ZADD', due_key, due, id)
end

-- The committing node tells its own sockets, so it needn't hear of this again.
if redis.call('PUBSUB', 'SHARDNUMSUB', revision_key)[2] > tonumber(own_listeners) then
  redis.call('SPUBLISH', revision_key, revision)
end
return 'saved'
