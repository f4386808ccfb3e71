-- Each frog is one of the colours in its `attributes`, unless it was made with its own.
perigee.on_spawn("frog", function(frog, attributes)
  local colors, tint = attributes.colors, perigee.get(frog).components.model.tint
  if colors and math.min(table.unpack(tint)) == 255 then
    perigee.set(frog, { model = { tint = colors[math.random(#colors)] } })
  end
end)
