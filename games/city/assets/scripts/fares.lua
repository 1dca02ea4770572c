mission { title = "Fares, Please", after = "1_delivery", east = 0.08, north = 0.7, reward = 100, repeats = true }

local passengers = {
  { "Mr Pell", "The dentist, and take your time. Really. Take all of it." },
  { "Ines", "My train leaves in no time at all, and my cello is on it." },
  { "Captain Rudd", "Hard to starboard! Or whatever it is you people do." },
  { "Wren", "Follow that... oh. It has gone. Just take me home." },
  { "Dr Osei", "If I faint, keep driving. I am only the surgeon." },
}

local cab = spawn_car("Cab", place(0.1, 0.62))
radio("Dispatch", "We are a driver short. Three fares, and the faster the bigger the tip.")
take(cab, "Get into the cab.")
protect(cab, "Cab", "That is coming out of your wages.")

local function somewhere() return place(math.random(), math.random()) end

for _ = 1, 3 do
  local passenger = table.remove(passengers, math.random(#passengers))
  drive_to(somewhere(), "Pick up " .. passenger[1] .. ".", cab)

  local destination = somewhere()
  local distance = road_distance(destination)
  local began = clock()
  radio(passenger[1], passenger[2])
  set_timer(20 + distance / 1.2)
  drive_to(destination, "Take " .. passenger[1] .. " to the marker.", cab)
  set_timer()

  local fare = math.floor(4 * distance + 5 * math.max(0, distance - (clock() - began)))
  pay(fare)
  hint("Fare and tip: $" .. fare)
end
