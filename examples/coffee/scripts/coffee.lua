perigee.on_machine("coffee_maker", "serve", function(maker, drinker)
  local cups = math.max(perigee.get(maker).components.brewer.cups - 1, 0)
  perigee.set(maker, { brewer = { cups = cups, empty = cups == 0 } })
  perigee.store("served", (perigee.recall("served") or 0) + 1)
  perigee.after(60, "wears_off", drinker)
end)

perigee.on_machine("coffee_maker", "refill", function(maker)
  perigee.set(maker, { brewer = { cups = 3, empty = false } })
end)

perigee.timer("wears_off", function(drinker)
  if drinker then
    perigee.tell(drinker, "You could do with another coffee")
  end
end)

perigee.player_verb("coffees", "How many cups have been served", function()
  return string.format("%d so far", perigee.recall("served") or 0)
end)
