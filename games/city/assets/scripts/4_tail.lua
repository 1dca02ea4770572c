mission { title = "Follow the Money", after = "3_theft", east = 0.2, north = 0.25, reward = 1300 }

local cab = spawn_car("Cab", place(0.15, 0.75))
local vault = place(0.85, 0.45)

say("Dex", "The Accountant goes everywhere by cab. Same cab, same hour, same bag.")
radio("Dex", "Find out where the bag goes. Hang back, he has a mirror and he loves it.")
set_goal("follow", cab, "Find the Accountant's cab.")
wait_until(function() return near(cab, 4.5) end)

send_car(cab, vault, 1.6)
tail(cab, vault, "Follow the cab. Not too close.")

say("Dex", "A laundry. He launders it in an actual laundry. I am almost offended.")
