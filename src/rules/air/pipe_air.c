// A network of gas pipes is one mixture, which an entity in its first piece holds. When the network
// is broken up, each piece takes an equal share along, and one that is gone lets its share out.
#include "rules/air/devices.h"

Mixture ducts_in_pipes(const Sim *sim, const Mesh *mesh) {
    return ducts_held(sim, sim_find(sim, mesh->air));
}

EntityRef pipe_air_holder(Sim *sim, Mesh *mesh) {
    EntityRef holder = sim_find(sim, mesh->air);
    if (holder.slot)
        return holder;
    holder = sim_spawn_named(sim, "notes/pipe_air", cell_foot(mesh->pieces.items->cell));
    if (holder.slot) {
        pipe_air_add(sim->entities, holder)->lane = mesh->lane;
        gas_holder_add(sim->entities, holder)->litres = mesh->litres;
    }
    mesh->air = holder.id;
    return holder;
}

static void add_to_pipes(Sim *sim, Mesh *mesh, const Mixture *mixture) {
    if (!mixture_is_empty(mixture))
        ducts_add(sim, pipe_air_holder(sim, mesh), mixture, 1);
}

static Mixture empty_and_remove(Sim *sim, EntityRef holder) {
    Mixture held = ducts_held(sim, holder);
    ducts_add(sim, holder, &held, -1);
    sim_remove(sim, holder.id);
    return held;
}

static Mixture take_share(Mixture *left, size_t pieces, size_t *pieces_left) {
    Mixture share = mixture_scaled(left, (double)pieces / (double)*pieces_left);
    amounts_add(left, &share, -1);
    *pieces_left -= pieces;
    return share;
}

static void share_among_pieces(Sim *sim, const Mesh *broken) {
    Mixture left = empty_and_remove(sim, sim_find(sim, broken->air));
    size_t pieces_left = broken->pieces.count;
    Meshes heirs = {0};
    VEC_EACH (piece, &broken->pieces) {
        Mesh *mesh = conduits_at(sim, (Spot){piece->cell, broken->lane}).mesh;
        if (mesh && !mesh->tally++)
            VEC_PUSH(&heirs, mesh);
        if (!mesh) {
            Mixture share = take_share(&left, 1, &pieces_left);
            air_put(sim, piece->cell, &share);
        }
    }
    VEC_EACH (heir, &heirs) {
        Mixture share = take_share(&left, (*heir)->tally, &pieces_left);
        (*heir)->tally = 0;
        add_to_pipes(sim, *heir, &share);
    }
    VEC_FREE(&heirs);
}

void pipe_air_note(Sim *sim, EntityRef entity) {
    if (pipe_air_of(sim->entities, entity))
        VEC_PUSH(&sim->unbound_pipe_air, entity.id);
}

// One whose pipe is of a missing pack waits for that.
static void bind(Sim *sim, EntityRef holder) {
    const PipeAir *own = pipe_air_of(sim->entities, holder);
    Mesh *mesh = own ? conduits_at(sim, (Spot){sim_cell(sim, holder), own->lane}).mesh : NULL;
    if (!mesh || mesh->medium != MEDIUM_GAS || mesh->air == holder.id)
        return;
    if (sim_find(sim, mesh->air).slot) {
        Mixture held = empty_and_remove(sim, holder);
        add_to_pipes(sim, mesh, &held);
    } else {
        mesh->air = holder.id;
    }
}

void pipe_air_settle(Sim *sim) {
    VEC_EACH (mesh, conduits_broken(sim))
        if (sim_find(sim, (*mesh)->air).slot)
            share_among_pieces(sim, *mesh);
    for (size_t i = 0; i < sim->unbound_pipe_air.count; i++)
        bind(sim, sim_find(sim, sim->unbound_pipe_air.items[i]));
    sim->unbound_pipe_air.count = 0;
}

void pipe_air_begin(Sim *sim) {
    Mixture standard = mixture_standard(sim->content, sim->kind);
    double standard_kpa = mixture_kpa(sim->content, &standard, CELL_LITRES);
    Spots spots = {0};
    pieces_all(sim->grid, conduits_lanes(sim->content, MEDIUM_GAS), &spots);
    VEC_EACH (spot, &spots) {
        double kpa = sim->content->conduits[piece_conduit(sim->grid, *spot)].starts_kpa;
        Mesh *mesh = kpa > 0 && standard_kpa > 0 ? conduits_at(sim, *spot).mesh : NULL;
        if (!mesh || mesh->air)
            continue;
        Mixture air = mixture_scaled(&standard, mesh->litres / CELL_LITRES * kpa / standard_kpa);
        add_to_pipes(sim, mesh, &air);
    }
    VEC_FREE(&spots);
}
