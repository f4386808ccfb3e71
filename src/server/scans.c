#include "server/scans.h"

#include "rules/furniture/furniture.h"

#include <xxhash.h>

enum { TICKS_BETWEEN_SCANS = TICKS_PER_SECOND / 5 };

void scans_free(Scans *scans) {
    VEC_FREE(&scans->messages);
}

static Int3 scanned_cell(const Sim *sim, EntityRef player, double reach) {
    const Place *place = place_of(sim->entities, player);
    Vec3 eye =
        vec3_add(place->position, vec3(0, sim->kind->eye - furniture_eye_drop(sim, player), 0));
    Vec3 direction = look_direction(place->yaw, place->pitch);
    Aim aim = aim_from(sim, player.id, eye, direction, reach);
    if (aim.entity)
        return sim_cell(sim, sim_find(sim, aim.entity));
    if (!aim.hit.block)
        return vec3_cell(eye);
    // Scaffold holds air and conduits itself. From above, it is read as the floor.
    const Block *block = grid_block(sim->grid, aim.hit.block);
    if (!aim.hit.pane && !block->airtight && block->draw != DRAW_OPAQUE && aim.hit.face != FACE_TOP)
        return aim.hit.cell;
    return vec3_cell(vec3_add(eye, vec3_scale(direction, MAX(aim.hit.distance - 0.001, 0))));
}

void scans_serve(Scans *scans, Sim *sim, EntityRef player, Link *link) {
    // Players take turns, so that a crowd's scans do not all fall on one tick.
    if ((sim->state.tick + player.id) % TICKS_BETWEEN_SCANS)
        return;
    const Scanner *scanner = scanner_of(sim->entities, hands_held(sim, player));
    Buffer *messages = &scans->messages;
    messages->count = 0;
    if (scanner && !inside_of(sim->entities, player)) {
        Readings readings;
        scanner_read(sim, scanned_cell(sim, player, scanner->reach), &readings);
        for (size_t i = 0; i < readings.count; i++)
            message_put(messages, &(Message){MESSAGE_READING, .reading = readings.items[i]});
    }
    uint64_t hash = messages->count ? XXH3_64bits(messages->items, messages->count) : 0;
    if (hash == scans->told)
        return;
    scans->told = hash;
    link_put(link, &(Message){MESSAGE_SCAN, .stamp = {sim->state.tick}});
    link_put_bytes(link, buffer_slice(messages));
}
