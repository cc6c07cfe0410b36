#!lua flags=allow-oom
-- A write for the replicas alone. Once they have it, they have all that was read before it.
redis.set_repl(redis.REPL_REPLICA)
redis.call('SET', KEYS[1], 1, 'PX', 10000)
return 1
