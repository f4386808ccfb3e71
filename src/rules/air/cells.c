// The kept cells, and the count of what has left them.
#include "rules/air/rooms.h"

Air *air_of(Sim *sim) {
    if (!sim->air) {
        sim->air = NEW(Air);
        *sim->air = (Air){.width = names_count(&sim->content->names[KIND_GAS]),
                          .step = 2,
                          .bounds = cells_none()};
    }
    return sim->air;
}

void air_destroy(Sim *sim) {
    Air *air = sim->air;
    if (!air)
        return;
    TABLE_EACH (entry, &air->layers) {
        AirLayer *layer = entry->pointer;
        for (int i = 0; i < CHUNK_SIDE * ROW_STRIPS; i++)
            free(layer->strips[i / ROW_STRIPS][i % ROW_STRIPS]);
        VEC_EACH (gas, &layer->foreign)
            free(gas->name);
        VEC_FREE(&layer->foreign);
    }
    VEC_EACH (room, &air->rooms)
        room_free(*room);
    table_free_pointers(&air->layers);
    table_free_pointers(&air->seals);
    table_free_pointers(&air->seal_layers);
    table_free(&air->seal_counts);
    VEC_FREE(&air->rooms);
    VEC_FREE(&air->pending);
    VEC_FREE(&air->stale_haze);
    VEC_FREE(&air->scratch);
    free(air);
}

AirLayer *air_layer(const Air *air, Int3 cell) {
    return air ? table_pointer(&air->layers, int3_key(layer_of(cell))) : NULL;
}

Strip *air_strip(const Air *air, Int3 cell) {
    const AirLayer *layer = air_layer(air, cell);
    return layer ? layer->strips[cell.z & CHUNK_MASK][(cell.x & CHUNK_MASK) / STRIP_CELLS] : NULL;
}

Room *air_room_at(const Air *air, Int3 cell) {
    const Strip *strip = air_strip(air, cell);
    return strip ? strip->rooms[cell.x & (STRIP_CELLS - 1)] : NULL;
}

Mixture strip_mixture(const Air *air, const Strip *strip, int lane) {
    Mixture mixture = {0};
    for (uint32_t i = 0; i < air->width; i++)
        mixture.of[i] = strip->values[i][lane];
    return mixture;
}

static void air_mark_layer(Sim *sim, AirLayer *layer) {
    bulks_mark(&sim->bulks, (Bulk){&air_bulk, layer->at});
    if (!layer->haze_stale)
        VEC_PUSH(&sim->air->stale_haze, layer);
    layer->haze_stale = true;
}

void room_touch(Sim *sim, Room *room) {
    room->changed = sim->air->changed = sim->air->step;
    VEC_EACH (layer, &room->layers)
        air_mark_layer(sim, *layer);
}

void air_keep(Sim *sim, Span span) {
    Air *air = sim->air;
    Int3 first = row_cell(span.row, 0);
    AirLayer *layer = air_layer(air, first);
    if (!layer) {
        layer = NEW(AirLayer);
        layer->at = layer_of(first);
        table_set_pointer(&air->layers, int3_key(layer->at), layer);
    }
    Strip **strips = layer->strips[first.z & CHUNK_MASK];
    for (int i = 0; i < ROW_STRIPS; i++)
        if (!strips[i] && (uint8_t)(span.bits >> i * STRIP_CELLS))
            strips[i] = memory_zeroed(1, sizeof(Strip) + air->width * sizeof(Lanes));
    layer->kept[first.z & CHUNK_MASK] |= span.bits;
    air->bounds = cells_union(air->bounds, (Cells){first, row_cell(span.row, CHUNK_MASK)});
    air_mark_layer(sim, layer);
}

Mixture air_let_go(Sim *sim, Span span) {
    Mixture held = {0};
    AirLayer *layer = air_layer(sim->air, row_cell(span.row, 0));
    layer->kept[span.row.z & CHUNK_MASK] &= ~span.bits;
    for (uint32_t bits = span.bits; bits; bits &= bits - 1) {
        int x = __builtin_ctz(bits);
        Strip *strip = layer->strips[span.row.z & CHUNK_MASK][x / STRIP_CELLS];
        strip->rooms[x % STRIP_CELLS] = NULL;
        for (uint32_t i = 0; i < sim->air->width; i++) {
            held.of[i] += strip->values[i][x % STRIP_CELLS];
            strip->values[i][x % STRIP_CELLS] = 0;
        }
    }
    air_mark_layer(sim, layer);
    return held;
}

void air_add_to_cell(Sim *sim, Int3 cell, const Mixture *mixture, int64_t times) {
    Air *air = sim->air;
    Strip *strip = air_strip(air, cell);
    int lane = cell.x & (STRIP_CELLS - 1);
    for (uint32_t i = 0; i < air->width; i++)
        strip->values[i][lane] += (int32_t)(mixture->of[i] * times);
    amounts_add(&strip->rooms[lane]->total, mixture, times);
    strip->rooms[lane]->changed = air->changed = air->step;
    air_mark_layer(sim, air_layer(air, cell));
}

void air_vent(Sim *sim, const Mixture *mixture, int64_t times) {
    if (!amounts_total(mixture) || !times)
        return;
    EntityRef entity = sim_find(sim, air_of(sim)->ledger);
    if (!ledger_of(sim->entities, entity)) {
        entity = (EntityRef){0};
        for (Cursor each = entities_with(sim->entities, &ledger_fields); cursor_next(&each);)
            entity = entity.slot ? entity : each.entity;
        entity = entity.slot ? entity : sim_spawn_named(sim, "notes/ledger", vec3(0, 0, 0));
        sim->air->ledger = entity.id;
    }
    Ledger *ledger = ledger_edit(sim->entities, entity);
    if (ledger) {
        amounts_add(&ledger->vented, mixture, times);
        ledger->vented.of[HEAT] = 0;
    }
}
