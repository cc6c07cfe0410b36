#!lua
-- Returns overdue matches, and moves their due times on so that other nodes leave them alone.
-- If this node then fails to commit, they fall due again.
-- Redis refuses this whenever it would refuse a move, which is how idle nodes learn of outages.
--
-- KEYS: the partition's due times.

local overdue_at, try_again_at, most = unpack(ARGV)

local ids = redis.call('ZRANGE', KEYS[1], '-inf', overdue_at, 'BYSCORE', 'LIMIT', 0, most)
for _, id in ipairs(ids) do
  redis.call('ZADD', KEYS[1], try_again_at, id)
end
return ids
