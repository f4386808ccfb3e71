#include "support/busy.h"

void busy_build(Scenario *world) {
    run(world, "fill -7 0 -7 7 3 7 hull\nfill -6 1 -6 6 2 6 nothing");
    for (int i = -5; i <= 5; i += 2)
        run(world,
            "spawn airlock %d 1 0 {\"machine\": {\"states\": [\"fed\", \"powered\"]}}\nspawn "
            "cleaning_bot %d 1 3\n"
            "spawn crew %d 1 -3",
            i, i, i);
    run(world,
        "air fill 0 1 3\nlay supply_pipe -6 0 2 6 0 2\nlay pipe -6 0 4 6 0 4\nlay cable -6 0 -5 6 "
        "0 -5\n"
        "spawn canisters/air -6 1 2 {\"machine\": {\"states\": [\"joined\"]}}\n"
        "spawn silo -6 1 4 {\"fluid_holder\": {\"starts_with\": {\"water\": 900, \"oil\": 90}}}\n"
        "spawn portable_generator -6 1 -5 {\"machine\": {\"states\": [\"running\"]}}\nspawn apc 0 "
        "1 -5");
}

void busy_step(Scenario *world, Random *random) {
    static const char *const kinds[] = {"glowstick", "cleaning_bot", "crew",
                                        "airlock",   "lamp",         "locker"};
    static const char *const blocks[] = {"nothing", "nothing", "glass", "hull"};
    static const char *const events[] = {"use", "use", "power_on", "power_off"};
    static const char *const works[] = {"vent",
                                        "scrubber",
                                        "pump",
                                        "tank",
                                        "valve",
                                        "tap",
                                        "drain",
                                        "firelock",
                                        "canisters/plasma",
                                        "storage",
                                        "gravity_generator",
                                        "fuel_tank"};
    static const char *const conduits[] = {"pipe", "supply_pipe", "cable"};
    int x = random_between(random, -6, 6), z = random_between(random, -6, 6),
        pick = random_between(random, 0, 11);
    int id = random_between(random, 1, (int32_t)world->sim->state.last_entity);
    bool is_player = player_of(world->sim->entities, sim_find(world->sim, (EntityId)id));
    char *lines[] = {
        string_format("tick %d", pick),
        string_format("spawn %s %d 2 %d", kinds[pick % 6], x, z),
        string_format("fill %d 1 %d %d 2 %d %s", x, z, x, z, blocks[pick % 4]),
        string_format("pane %d 1 %d north %s", x, z, blocks[pick % 3]),
        string_format("paint %d 0 %d top sprites/floors/wood", x, z),
        string_format("send %d %s", id, events[pick % 4]),
        string_format("send %d use", id % 6 * 3 + 1),
        string_format("walk %d %d 4", id, pick * 31),
        string_format("set %d {\"label\": {\"name\": \"No. %d\"}, \"look\": %s}", id, x,
                      pick % 4 ? "{\"glow\": 0.1}" : "null"),
        string_format("give %d %s 3", id, pick % 2 ? "steel" : "box"),
        string_format("%s %d", pick % 2 ? "use" : "drop", id % 6 * 3 + 3),
        string_format("give %d %s", id % 6 * 3 + 3, pick % 2 ? "steel 9" : "welder"),
        string_format("do %d %s", id % 6 * 3 + 3, pick % 2 ? "weld shut" : "cut off the plating"),
        string_format("spawn %s %d 1 %d", works[pick], x, z / 2 * 2),
        string_format("%s %s %d 0 %d %d 0 %d", pick < 8 ? "lay" : "cut", conduits[pick % 3], x, z,
                      x, z / 2),
        string_format(pick % 2 ? "air add %d 1 %d plasma 20" : "air heat %d 1 %d 900", x, z),
        string_format("explode %d 1 %d %d", x, z, pick == 0),
        string_format("remove %d", pick < 4 && id > 18 && !is_player ? id : 0),
    };
    // Some are refused, which must leave no trace either.
    json_object_put(
        console_run(&world->console, slice_of(lines[random_next(random) % COUNT_OF(lines)])));
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        free(lines[i]);
}
