#include "rules/learning/drills.h"

#include "sim/aim.h"
#include "world/pieces.h"

DEFINE_FIELDS(Drill, drill, DRILL_FIELDS, .whole = 0);

static Spot spot_of(const Sim *sim, EntityRef entity, const Drill *drill) {
    return (Spot){int3_add(sim_cell(sim, entity), drill->cell),
                  sim->content->conduits[drill->conduit].lane};
}

bool drills_is_mended(const Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    const Drill *drill = drill_of(sim->entities, entity);
    if (!drill)
        return true;
    Spot spot = spot_of(sim, entity, drill);
    return drill->conduit
               ? piece_conduit(sim->grid, spot) == drill->conduit
               : grid_block(sim->grid, grid_get(sim->grid, PLANE_BLOCK, spot.cell))->airtight;
}

static void make(Sim *sim, EntityRef entity, bool whole) {
    const Drill *drill = drill_of(sim->entities, entity);
    if (!drill || drills_is_mended(sim, entity, entity) == whole)
        return;
    Spot spot = spot_of(sim, entity, drill);
    if (!sim_check_cell(sim, spot.cell, &(Error){""}))
        return;
    if (!drill->conduit)
        grid_set(sim->grid, PLANE_BLOCK, spot.cell,
                 (CellValue)(whole ? drill->whole : drill->broken));
    else if (whole)
        piece_lay(sim->grid, spot.cell, drill->conduit);
    else
        piece_remove(sim->grid, spot);
}

void drills_stage(Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    make(sim, entity, false);
}

void drills_restore(Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    make(sim, entity, true);
}

Vec3 drills_focus(const Sim *sim, EntityRef entity) {
    const Drill *drill = drill_of(sim->entities, entity);
    // Half a block from the middle of the drill's own cell is the face that shows.
    if (drill)
        return vec3_mix(cell_middle(sim_cell(sim, entity)),
                        cell_middle(spot_of(sim, entity, drill).cell), 0.5);
    Box box = aim_box(sim, entity);
    Vec3 middle = box_middle(box);
    return vec3(middle.x, (middle.y + 3 * box.max.y) / 4, middle.z);
}
