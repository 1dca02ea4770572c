mission { title = "Repossession", after = "2_race", east = 0.3, north = 0.6, reward = 1000 }

local prize = spawn_car("Brawler", place(0.88, 0.82), 0x6a45c8)
protect(prize, "Brawler", "Nobody can read a ledger that is on fire.")

say("Marguerite", "Commissioner Voss takes a slice of every till in town. He writes it all down.")
radio("Marguerite", "The ledger is in the glovebox of his purple Brawler. Bring me the whole car.")
take(prize, "Steal the Commissioner's Brawler.")

set_wanted(2)
radio("Dex", "That is the alarm. Do not bring them here!")
lose_police()

drive_to(place(0.3, 0.15), "Bring the Brawler to the lock-up.", prize)
radio("Marguerite", "Every page says 'paid to the Accountant'. I should like to meet him.")
