-- The city's cars. The first is the one that waits at home. docs/scripting.md lists the fields.

car {
  name = "Meridian", body = "sedan",
  top_speed = 4.2, acceleration = 2.8, grip = 11, toughness = 1.2, frequency = 30,
  colors = { 0xf04a3c, 0x3f7fd9, 0xeeeae0, 0x4fa06a, 0x8a93a3, 0x8c4a6e, 0xd9b66a },
}

car {
  name = "Pip", body = "compact", length = 0.33, width = 0.175, mass = 0.7,
  top_speed = 3.4, acceleration = 3.0, steering = 44, grip = 13, toughness = 0.8, frequency = 22,
  colors = { 0x6fd0c0, 0xf29a3a, 0xf28aa8, 0xa6d854, 0xf4efe2, 0x7aa8f0 },
}

car {
  name = "Stiletto", body = "sports", length = 0.41, mass = 0.9,
  top_speed = 5.8, acceleration = 4.4, braking = 8.5, steering = 44, grip = 16, toughness = 0.75,
  frequency = 5, colors = { 0xf5352a, 0xffc81f, 0xf4f4f4, 0x2fc4f0 },
}

car {
  name = "Cab", body = "taxi", length = 0.41, mass = 1.1,
  top_speed = 4.4, acceleration = 2.9, steering = 46, grip = 10.5, toughness = 1.3, frequency = 12,
  colors = { 0xffc928 },
}

car {
  name = "Mule", body = "van", length = 0.46, width = 0.205, mass = 1.8,
  top_speed = 3.3, acceleration = 2.0, braking = 5.2, steering = 46, grip = 8, toughness = 1.8,
  frequency = 10, colors = { 0xf0eee6, 0x4a78b0, 0xb5763f, 0x6f9a6a },
}

car {
  name = "Rancher", body = "pickup", length = 0.44, width = 0.2, mass = 1.5,
  top_speed = 3.9, acceleration = 2.6, steering = 45, grip = 9, toughness = 2, frequency = 11,
  colors = { 0xb8452f, 0x5a7f52, 0xd8c9a0, 0x4f6f94 },
}

car {
  name = "Brawler", body = "muscle", length = 0.43, width = 0.195, mass = 1.3,
  top_speed = 5.2, acceleration = 4.0, steering = 45, grip = 7.5, toughness = 1.4, frequency = 7,
  colors = { 0xf0701f, 0x6a45c8, 0x2f8f4a, 0x3a3d48 },
}

car {
  name = "Interceptor", body = "police", length = 0.42, mass = 1.2,
  top_speed = 4.9, acceleration = 3.5, braking = 7, steering = 46, grip = 13, toughness = 1.2,
  frequency = 3, colors = { 0xffffff },
}

car {
  name = "Strongbox", body = "van", length = 0.47, width = 0.21, mass = 3.2,
  top_speed = 3.6, acceleration = 2.2, braking = 5.5, steering = 47, grip = 9, toughness = 3,
  frequency = 0, colors = { 0x5d6b7a },
}
