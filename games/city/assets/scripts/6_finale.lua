mission { title = "Just Desserts", after = "5_getaway", east = 0.35, north = 0.72, reward = 10000 }

local battering_ram = spawn_car("Strongbox", place(0.42, 0.8))

say("Marguerite", "Voss is leaving town with everything he ever took. I have baked you something.")
radio("Dex", "Three tonnes, armoured, lightly iced.")
take(battering_ram, "Get into the armoured van.")

local voss = spawn_car("Meridian", place(0.6, 0.55), 0x2a2a33)
set_damage(voss, 45)
set_timer(240)
radio("Marguerite", "Black Meridian, circling until his boat comes in. Stop him.")
ram(voss, { place(0.3, 0.3), place(0.65, 0.2), place(0.6, 0.7), place(0.2, 0.6) }, 1.7,
  "Ram Voss off the road.")
set_timer()

radio("Voss", "Do you know who I am? All units! ALL units!")
set_wanted(4)
lose_police("You have the money. Now lose every police car in the city.")

radio("Marguerite", "The ledger is with the newspapers, and the money is back in the tills. Most of it.")
drive_to(place(0.42, 0.46), "Come home to the bakery.")
radio("Marguerite", "The city is yours, driver. Have a cake. No, not that one.")
