mission { title = "Follow the Money", after = "3_theft", east = 0.2, north = 0.25, reward = 1300 }

local cab = spawn_car("Cab", place(0.3, 0.5))

say("Dex", "The Accountant goes everywhere by cab. Same cab, same hour, same bag.")
radio("Dex", "Find out where the bag goes. Hang back, he has a mirror and he loves it.")
set_goal("follow", cab, "Find the Accountant's cab.")
wait_until(function() return near(cab, 4.5) end)

tail(cab, place(0.5, 0.8), "Follow the cab. Not too close.")
radio("Dex", "The long way round. He is checking for a tail. Be less of one.")
tail(cab, place(0.85, 0.45), "Follow the cab. Not too close.")

radio("Dex", "A laundry. He launders it in an actual laundry. I am almost offended.")
