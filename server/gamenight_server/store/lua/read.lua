#!lua flags=no-writes
-- Reads a match and part of its log at one moment. The log's index is the version.
--
-- KEYS: head, table, log.
-- Returns: the head, the table and their expiry, unless the caller knows that revision; the log's
-- length; the entry at `marked`; the entries from `first` to `last`, as far as `most_bytes` go.
-- An empty string stands for what isn't needed or isn't there.

local known, marked, first, last, most_bytes = unpack(ARGV)
local STRIDE = 50

local head, whole_table, expiry = '', '', 0
if known == '' or redis.call('GETRANGE', KEYS[1], '0', '23') ~= known then
  head, whole_table = redis.call('GET', KEYS[1]), redis.call('GET', KEYS[2])
  if not head or not whole_table then
    return false
  end
  if whole_table:byte() == 1 then -- a format that doesn't hold its expiry
    expiry = redis.call('PEXPIRETIME', KEYS[2])
  end
end

local length = redis.call('LLEN', KEYS[3])
local entries, room = {}, tonumber(most_bytes)
if first ~= '' then
  last = math.min(tonumber(last), length - 1)
  for from = tonumber(first), last, STRIDE do
    local to = math.min(from + STRIDE - 1, last)
    for _, entry in ipairs(redis.call('LRANGE', KEYS[3], from, to)) do
      entries[#entries + 1] = entry
      room = room - #entry
    end
    if room <= 0 then
      break
    end
  end
end
local marked_entry = marked ~= '' and redis.call('LINDEX', KEYS[3], marked) or ''
return { head, whole_table, expiry, length, marked_entry, entries }
