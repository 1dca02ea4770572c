car {
  name = "Sundae", body = "van", length = 0.45, width = 0.2, mass = 1.5,
  top_speed = 3.6, grip = 8, colors = { 0xfff0c0, 0xa8f0d8 },
}

mission { title = "Meltdown", east = 0.25, north = 0.4, reward = 300 }

local van = spawn_car("Sundae", place(0.3, 0.45))
say("Gino", "My freezer has died. Sell it all before it is soup!")
take(van, "Get into the ice cream van.")

protect(van, "Van", "Gino is ruined.")
for stop, spot in ipairs { place(0.5, 0.6), place(0.2, 0.8) } do
  set_timer(15 + road_distance(spot) / 1.5)
  drive_to(spot, "Sell ice cream at stop " .. stop .. ".", van)
  pay(40)
end
set_timer()

say("Gino", "Grazie! Keep the van. It smells of pistachio.")
