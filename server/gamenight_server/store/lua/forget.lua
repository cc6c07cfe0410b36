#!lua flags=allow-oom
-- Takes an expired match out of the indexes.
--
-- KEYS: the match's head and table, then every index that may hold it.

if redis.call('EXISTS', KEYS[1], KEYS[2]) < 2 then
  for index = 3, #KEYS do
    redis.call('ZREM', KEYS[index], ARGV[1])
  end
end
