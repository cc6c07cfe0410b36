#!lua flags=no-writes
-- Lists the rights that the server needs and its user lacks, as an ACL rule would grant them.
--
-- KEYS: any key of the server's.

local key = KEYS[1]
local commands = {
  { 'evalsha', 'sha', 0 }, { 'ping' }, { 'time' }, { 'wait', 0, 0 },
  { 'exists', key }, { 'get', key }, { 'getrange', key, 0, 0 }, { 'set', key, 0 },
  { 'pexpire', key, 0 }, { 'pexpireat', key, 0 }, { 'pexpiretime', key },
  { 'lindex', key, 0 }, { 'llen', key }, { 'lrange', key, 0, 0 }, { 'rpop', key },
  { 'rpush', key, 0 }, { 'zadd', key, 0, 0 }, { 'zrange', key, 0, 0 }, { 'zrem', key, 0 },
  { 'hdel', key, 0 }, { 'hgetall', key }, { 'hincrby', key, 0, 0 }, { 'hset', key, 0, 0 },
  { 'zmscore', key, 0 }, { 'scan', 0 }, { 'sunsubscribe' },
}

local lacking = {}
for _, command in ipairs(commands) do
  if not redis.acl_check_cmd(unpack(command)) then
    table.insert(lacking, '+' .. command[1])
  end
end
if not redis.acl_check_cmd('pubsub', 'shardnumsub') then
  table.insert(lacking, '+pubsub|shardnumsub')
end
-- A command that is barred can't be told from a channel that is.
if not (redis.acl_check_cmd('spublish', key, 0) and redis.acl_check_cmd('ssubscribe', key)) then
  table.insert(lacking, '+spublish +ssubscribe &gn:*')
end
return lacking
