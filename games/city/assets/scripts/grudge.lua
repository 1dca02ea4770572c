mission { title = "Grudge Match", after = "2_race", east = 0.8, north = 0.1, reward = 500, repeats = true }

local rival = spawn_car("Brawler", place(0.82, 0.1), 0xf0701f)
local course = {}
for _, across in ipairs { 0.8, 0.5, 0.15, 0.5 } do
  course[#course + 1] = place(across, 0.3 + 0.6 * math.random())
end

say("Dex", "Bring any car you like. Four flags, any streets, no crying.")
for count = 3, 1, -1 do
  hint(tostring(count))
  pause(1)
end
hint("Go!")

-- Dex shows off when he is well ahead, and it costs him.
local rival_flag, own_flag = 1, 1
watch(function()
  if near(course[rival_flag], 1, rival) then
    if rival_flag == #course then fail("Dex got there first.") end
    rival_flag = rival_flag + 1
  end
  local flag = course[rival_flag]
  local leading = rival_flag > own_flag or
    rival_flag == own_flag and near(flag, 10, rival) and not near(flag, 8)
  send_car(rival, flag, leading and 1.3 or 2.7)
end)

for number, flag in ipairs(course) do
  own_flag = number
  pass(flag, ("Beat Dex: flag %d of %d"):format(number, #course))
end
radio("Dex", "The sun was in my eyes. Again tomorrow?")
