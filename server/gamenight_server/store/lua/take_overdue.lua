#!lua
-- Takes overdue matches, and moves their due times on so that other nodes leave them alone.
-- If this node then fails to commit, they fall due again.
--
-- KEYS: the partition's due times.
-- Returns: their ids, and the earliest due time that is left, if there is one.

local overdue_at, try_again_at, most = unpack(ARGV)

local ids = redis.call('ZRANGE', KEYS[1], '-inf', overdue_at, 'BYSCORE', 'LIMIT', 0, most)
for _, id in ipairs(ids) do
  redis.call('ZADD', KEYS[1], try_again_at, id)
end
return { ids, redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2] or false }
