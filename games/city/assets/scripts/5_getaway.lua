mission { title = "Spin Cycle", after = "4_tail", east = 0.6, north = 0.3, reward = 2000 }

say("Marguerite", "My girls are going in for the washing. You are the way out.")
drive_to(place(0.85, 0.45), "Pull up outside the laundry.")

local stop_watching = fail_if(function() return not near(place(0.85, 0.45), 3) end,
  "You left the crew behind.")
set_goal("none", nil, "Keep the engine running.")
say("Odile", "Two minutes. If you hear a bang, that was planned.")
say("Odile", "That one was not planned. Go, go, go!")
stop_watching()

set_wanted(3)
lose_police("Get the crew away: they are setting roadblocks.")

drive_to(place(0.25, 0.85), "Take the crew to the safe house.")
radio("Marguerite", "Only half of it was there. Voss is moving the rest tonight, and himself with it.")
