#!lua flags=allow-oom
-- Tells every node to sweep a partition for a while. It needn't outlive Redis, as a node that
-- reconnects sweeps them all.
--
-- KEYS: the stirred partitions.

local partition, until_time, milliseconds = unpack(ARGV)

redis.set_repl(redis.REPL_NONE)
redis.call('ZADD', KEYS[1], 'GT', until_time, partition)
redis.call('PEXPIRE', KEYS[1], milliseconds)
