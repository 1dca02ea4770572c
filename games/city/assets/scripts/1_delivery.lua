mission { title = "Special Delivery", east = 0.42, north = 0.46, reward = 400 }

local van = spawn_car("Mule", place(0.36, 0.4), 0xf4c8d8)
protect(van, "Cakes", "The cakes are all over the road.")

say("Marguerite", "You are the new driver? I run a bakery. That is all you need to know.")
radio("Marguerite", "Take the pink van. Two customers are waiting.")
take(van, "Get into the pink van.")

radio("Marguerite", "Gently. Those cakes are heavier than they look.")
drive_to(place(0.7, 0.62), "Deliver the first cake.", van)
hint("Delivered")

radio("Marguerite", "If the next one ticks, that is only the oven timer.")
drive_to(place(0.2, 0.66), "Deliver the second cake.", van)

radio("Marguerite", "Not a crumb out of place. My nephew Dex will want to see you drive.")
