mission { title = "Against the Clock", after = "1_delivery", east = 0.14, north = 0.5, reward = 700 }

local racer = spawn_car("Stiletto", place(0.12, 0.42), 0xffc81f)
local checkpoints = {
  place(0.1, 0.12), place(0.45, 0.1), place(0.8, 0.25),
  place(0.9, 0.6), place(0.55, 0.8), place(0.35, 0.55),
}

say("Dex", "Auntie says you can drive. Auntie also says she sells cakes.")
radio("Dex", "Borrow my Stiletto. The handbrake is for corners, not for parking.")
take(racer, "Get into Dex's Stiletto.")
protect(racer, "Stiletto", "Dex will want a word about his car.")

for number, checkpoint in ipairs(checkpoints) do
  set_timer(7 + road_distance(checkpoint) / 1.9)
  pass(checkpoint, ("Checkpoint %d of %d"):format(number, #checkpoints))
  hint("Checkpoint")
end
set_timer()

radio("Dex", "I was not even timing it. I was. Keep the car warm, there is real work coming.")
