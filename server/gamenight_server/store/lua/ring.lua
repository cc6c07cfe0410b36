#!lua flags=allow-oom
-- Tells whoever follows something that it has changed. Only the change of revision counts, so the
-- key may expire.
--
-- KEYS: its head.

local revision, seconds = unpack(ARGV)

redis.call('SET', KEYS[1], revision, 'EX', seconds)
redis.pcall('SPUBLISH', KEYS[1], revision) -- only a hint
