#!lua
-- Saves one change to one match, if nobody else has changed it since it was read.
-- A script can't be rolled back, so whatever may refuse the change comes first.
--
-- KEYS: head, table, log, the partition's due times; then the keys of `extras`, in its order.
-- An empty argument stands for what hasn't changed.

local head_key, table_key, log_key, due_key = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local id, expected, head, new_table, length, expires, due, own_listeners, extras = unpack(ARGV)
local FIRST_ENTRY, FIRST_EXTRA_KEY = 10, 5

-- A head's first 24 bytes are its revision.
if redis.call('GETRANGE', head_key, '0', '23') ~= expected then
  return 'conflict'
end
-- The committing node tells its own sockets, so it needn't hear of this again.
local others_listen = redis.call('PUBSUB', 'SHARDNUMSUB', head_key)[2] > tonumber(own_listeners)

-- Only seating needs extras: values to compare and set, and lobby indexes to leave and enter.
extras = extras ~= '' and cjson.decode(extras)
if extras then
  for offset, swap in ipairs(extras.swaps) do
    if (redis.call('GET', KEYS[FIRST_EXTRA_KEY + offset - 1]) or '') ~= swap.expected then
      return 'taken'
    end
  end
end

-- A right that was taken away since the start must not stop the writes half way.
local may = redis.acl_check_cmd
if
  not may('SET', head_key, '')
  or expires ~= '' and not may('PEXPIREAT', head_key, '0')
  or (extras or due ~= '') and not (may('ZADD', due_key, '0', id) and may('ZREM', due_key, id))
then
  return redis.error_reply('NOPERM a command that saves a match is denied')
end

-- Taking entries back is rare, and spares every move a command to ask for the log's length.
local entries = #ARGV - FIRST_ENTRY + 1
if entries > 0 and redis.call('RPUSH', log_key, unpack(ARGV, FIRST_ENTRY)) ~= tonumber(length) then
  redis.call('RPOP', log_key, entries)
  return 'damaged'
end

redis.call('SET', head_key, head, 'KEEPTTL')
if new_table ~= '' then
  redis.call('SET', table_key, new_table, 'KEEPTTL')
end
if expires ~= '' then
  for index = 1, 3 do
    redis.call('PEXPIREAT', KEYS[index], expires)
  end
end
if due == 'never' then
  redis.call('ZREM', due_key, id)
elseif due ~= '' then
  redis.call('ZADD', due_key, due, id)
end

if extras then
  local key = FIRST_EXTRA_KEY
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

if others_listen then
  redis.pcall('SPUBLISH', head_key, string.sub(head, 1, 24)) -- only a hint
end
return 'saved'
