#include "homestead.h"

#include "rules/minds/spawning.h"
#include "sim/commands.h"

// In bays of two blocks. A wall runs along the middle, and across at every third bay.
enum { WIDTH = 9, DEPTH = 5, STOREYS = 4, ROOM = 3, AWAY = 15 };
#define STOREY_HEIGHT 2.5

typedef struct {
    Sim *sim;
    Vec3 corner; // the north-west one, on the ground floor
    int count;
    bool ok;
    Error *error;
} Site;

static bool find_archetype(const Sim *sim, const char *name, NameId *id, Error *error) {
    return names_find(&sim->content->names[KIND_ARCHETYPE], slice_of(name), id) ||
           error_set(error, "the content has no %s", name);
}

// X and Z are in bays.
static void put(Site *site, const char *name, double x, double y, double z, int yaw) {
    Vec3 at = vec3_add(site->corner, vec3(2 * x, y, 2 * z));
    char *place = string_format("{\"place\": {\"position\": [%f, %f, %f], \"yaw\": %d}}", at.x,
                                at.y, at.z, yaw);
    Spawn spawn = {0, vec3_cell(at), slice_of(place)};
    site->ok = site->ok && find_archetype(site->sim, name, &spawn.archetype, site->error) &&
               submit_spawn(site->sim, spawn, NULL, site->error);
    site->count++;
    free(place);
}

static const char *outer_wall(int bay) {
    return bay % 2 ? "pieces/window_wall" : "pieces/wall";
}

static void put_storey(Site *site, int storey) {
    double y = storey * STOREY_HEIGHT;
    for (int x = 0; x < WIDTH; x++) {
        bool entrance = !storey && x == WIDTH / 2;
        for (int z = 0; z < DEPTH; z++)
            put(site, storey ? "pieces/floor" : "pieces/foundation", x + 0.5, y - 0.2, z + 0.5, 0);
        put(site, outer_wall(x), x + 0.5, y, 0, 0);
        put(site, x % ROOM == 1 ? "pieces/door_wall" : "pieces/wall", x + 0.5, y, ROOM, 0);
        put(site, entrance ? "pieces/door_wall" : outer_wall(x), x + 0.5, y, DEPTH, 0);
        if (entrance)
            put(site, "pieces/door", x + 0.5, y, DEPTH, 0);
        put(site, storey ? "pieces/floor" : "pieces/foundation", x + 0.5, y - 0.2, DEPTH + 0.5, 0);
        put(site, entrance ? "pieces/beam" : "pieces/railing", x + 0.5, y, DEPTH + 1, 0);
    }
    for (int x = 0; x <= WIDTH; x += ROOM) {
        for (int z = 0; z < DEPTH; z++)
            put(site,
                x % WIDTH ? z % ROOM == 1 ? "pieces/door_wall" : "pieces/wall" : outer_wall(z), x,
                y, z + 0.5, 90);
        put(site, "pieces/pillar", x, y, DEPTH + 1, 0);
    }
}

static void put_roof(Site *site) {
    double y = STOREYS * STOREY_HEIGHT;
    for (int step = 0; step < (DEPTH + 1) / 2; step++) {
        for (int x = 0; x < WIDTH; x++) {
            put(site, "pieces/roof_low", x + 0.5, y + step, step + 0.5, 180);
            put(site, "pieces/roof_low", x + 0.5, y + step, DEPTH + 0.5 - step, 0);
        }
        for (int x = 0; x <= WIDTH; x += WIDTH) {
            put(site, "pieces/gable_low", x, y + step, step + 0.5, 90);
            put(site, "pieces/gable_low", x, y + step, DEPTH + 0.5 - step, 270);
            for (int z = step + 1; z < DEPTH - step; z++)
                put(site, "pieces/attic_wall_low", x, y + step, z + 0.5, 90);
        }
    }
}

bool homestead_build(Sim *sim, Int3 cell, Error *error) {
    Site site = {sim, vec3(cell.x - WIDTH, cell.y + 0.5, cell.z - AWAY - 2 * (DEPTH + 1)), 0, true,
                 error};
    for (int storey = 0; storey < STOREYS; storey++)
        put_storey(&site, storey);
    put_roof(&site);
    for (int x = 0; x <= WIDTH; x += ROOM)
        for (int down = 1; down <= 3; down++)
            put(&site, "pieces/leg", x, -2.0 * down, DEPTH + 1, 0);
    return site.ok && (site.count >= HOMESTEAD_PIECES ||
                       error_set(error, "wrong result: the house has %d pieces", site.count));
}

bool homestead_stock(Sim *sim, Int3 cell, Error *error) {
    static const struct {
        const char *name;
        int32_t count;
    } herds[] = {{"creatures/hog", 4}, {"creatures/frog", 5}, {"creatures/raven", 3}};
    bool ok = true;
    for (int side = 0; side < 4; side++) {
        for (size_t i = 0; ok && i < COUNT_OF(herds); i++) {
            Summon summon = {0, int3_add(cell, vec3_cell(vec3_scale(yaw_direction(90 * side), 11))),
                             herds[i].count};
            ok = find_archetype(sim, herds[i].name, &summon.archetype, error) &&
                 submit_summon(sim, summon, NULL, error);
        }
    }
    return ok;
}
