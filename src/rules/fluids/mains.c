// Works out which holders are linked, and which way the running pumps make each link lean.
#include "rules/fluids/plumbing.h"

enum { SOURCES, SINKS };

void mains_free(Plumbing *plumbing) {
    VEC_EACH (each, &plumbing->mains) {
        Main *main = *each;
        free(main->words);
        VEC_FREE(&main->links);
        VEC_FREE(&main->joints);
        VEC_FREE(&main->feeders);
        VEC_FREE(&main->layers);
        free(main);
    }
    VEC_FREE(&plumbing->mains);
}

static void add_main(Plumbing *plumbing, Mesh *mesh) {
    Main *main = NEW(Main);
    *main = (Main){.mesh = mesh, .words = NEW_ARRAY(Word *, mesh->pieces.count), .awake = true};
    Table layers = {0};
    for (size_t i = 0; i < mesh->pieces.count; i++) {
        Int3 cell = mesh->pieces.items[i].cell;
        main->words[i] = plumbing_word(plumbing, (Spot){cell, mesh->lane});
        if (table_count(&layers, int3_key(layer_of(cell)), true) == 1)
            VEC_PUSH(&main->layers, layer_of(cell));
    }
    table_free(&layers);
    VEC_PUSH(&plumbing->mains, main);
    mesh->tally = (uint32_t)plumbing->mains.count;
}

static Main *main_of(const Plumbing *plumbing, Tie tie) {
    return tie.mesh ? plumbing->mains.items[tie.mesh->tally - 1] : NULL;
}

static void join(const Plumbing *plumbing, Vessel *vessel, Tie tie) {
    Main *main = main_of(plumbing, tie);
    if (main) {
        VEC_PUSH(&main->joints, (Joint){vessel, tie.index});
        VEC_PUSH(&vessel->mains, main);
    }
}

// One with no port is joined to every lane, which is how sewage gets into the water.
static void join_vessel(Sim *sim, EntityRef entity, uint32_t lanes) {
    Vessel *vessel = plumbing_vessel(sim, entity.id);
    vessel->mains.count = 0;
    if (port_of(sim->entities, entity))
        join(sim->plumbing, vessel, conduits_port(sim, entity, MEDIUM_FLUID, PORT_OWN));
    else
        for (; lanes && entity.slot->space_handle; lanes &= lanes - 1)
            join(sim->plumbing, vessel,
                 conduits_in_lane(sim, sim_cell(sim, entity), __builtin_ctz(lanes)));
    Tie outlet = conduits_port(sim, entity, MEDIUM_FLUID, PORT_OUTLET);
    vessel->outlet = outlet.index;
    if ((vessel->fed = main_of(sim->plumbing, outlet)))
        VEC_PUSH(&vessel->fed->feeders, (Joint){vessel, outlet.index});
}

void mains_update(Sim *sim) {
    Plumbing *plumbing = sim->plumbing;
    if (!plumbing->stale)
        return;
    mains_free(plumbing);
    uint32_t lanes = conduits_lanes(sim->content, MEDIUM_FLUID);
    Spots spots = {0};
    pieces_all(sim->grid, lanes, &spots);
    VEC_EACH (spot, &spots) {
        Mesh *mesh = conduits_at(sim, *spot).mesh;
        if (!mesh->tally)
            add_main(plumbing, mesh);
    }
    for (Cursor each = entities_with(sim->entities, &fluid_holder_fields); cursor_next(&each);)
        join_vessel(sim, each.entity, lanes);
    VEC_EACH (main, &plumbing->mains)
        (*main)->mesh->tally = 0;
    VEC_FREE(&spots);
    plumbing->stale = false;
}

static void list_ends(const Main *main, PieceNumbers *sources, PieceNumbers *sinks) {
    VEC_EACH (feeder, &main->feeders)
        if (feeder->vessel->pumping)
            VEC_PUSH(sources, feeder->piece);
    VEC_EACH (joint, &main->joints)
        if (joint->vessel->pumping)
            VEC_PUSH(sinks, joint->piece);
}

void fluids_ends(Sim *sim, const Mesh *mesh, PieceNumbers *sources, PieceNumbers *sinks) {
    mains_update(sim);
    pumps_switch(sim);
    VEC_EACH (main, &sim->plumbing->mains)
        if ((*main)->mesh == mesh)
            list_ends(*main, sources, sinks);
}

// It rises away from where pumps feed the main, and towards where they draw from it.
static int64_t depth_of(const Plumbing *plumbing, uint32_t piece) {
    return (int64_t)plumbing->distances[SOURCES].items[piece] -
           plumbing->distances[SINKS].items[piece];
}

// Links are in two rounds, of which no two in a row share a piece. So fluid travels as fast one way
// as the other.
static void link_pipes(const Plumbing *plumbing, Main *main, int round) {
    const Piece *pieces = main->mesh->pieces.items;
    for (uint32_t at = 0; at < main->mesh->pieces.count; at++) {
        Int3 a = pieces[at].cell, b = pieces->cell;
        if (((a.x ^ a.y ^ a.z ^ b.x ^ b.y ^ b.z) & 1) != round)
            continue;
        for (Face face = 0; face < FACE_COUNT; face++) {
            if (pieces[at].linked[face] <= at + 1)
                continue;
            uint32_t next = pieces[at].linked[face] - 1;
            int64_t fall = depth_of(plumbing, next) - depth_of(plumbing, at);
            VEC_PUSH(&main->links, (Link){main->words[at], main->words[next], 1,
                                          fall > 0   ? LEAN_FORWARDS
                                          : fall < 0 ? LEAN_BACKWARDS
                                                     : LEAN_NONE});
        }
    }
}

void main_link(Sim *sim, Main *main) {
    Plumbing *plumbing = sim->plumbing;
    PieceNumbers *ends = plumbing->ends;
    ends[SOURCES].count = ends[SINKS].count = main->links.count = 0;
    list_ends(main, &ends[SOURCES], &ends[SINKS]);
    for (int i = SOURCES; i <= SINKS; i++)
        mesh_distances(main->mesh, &ends[i], &plumbing->distances[i]);
    link_pipes(plumbing, main, 0);
    link_pipes(plumbing, main, 1);
    bool fed = ends[SOURCES].count, drawn = ends[SINKS].count;
    // A tank that is being filled still gives a little back, for when the pump runs dry.
    Lean lean = fed == drawn ? LEAN_NONE : fed ? LEAN_MOSTLY_FORWARDS : LEAN_BACKWARDS;
    VEC_EACH (joint, &main->joints) {
        Holder holder = joint->vessel->holder;
        VEC_PUSH(&main->links, (Link){main->words[joint->piece], holder.words, holder.count,
                                      (uint8_t)(joint->vessel->pumping ? LEAN_FORWARDS : lean)});
    }
    main->driven = fed || drawn;
    main->linked = true;
}

size_t fluids_awake_pipes(const Sim *sim) {
    size_t pipes = 0;
    for (size_t i = 0; sim->plumbing && !sim->plumbing->stale && i < sim->plumbing->mains.count;
         i++)
        pipes += sim->plumbing->mains.items[i]->awake
                     ? sim->plumbing->mains.items[i]->mesh->pieces.count
                     : 0;
    return pipes;
}
