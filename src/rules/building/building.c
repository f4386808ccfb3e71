#include "rules/building/building.h"

#include "sim/commands.h"
#include "world/pieces.h"

static bool is_painting(const StepChange *change) {
    return change->from && change->from == change->to && !change->places;
}

static Spot spot_of(const Sim *sim, const StepChange *change, Site site) {
    return (Spot){site.cell,
                  sim->content->conduits[change->lays ? change->lays : change->cuts].lane};
}

// Conduits are in the block that is looked at if that shows them, and otherwise in front of it. So
// they are laid in a bare floor, and up a wall.
static Site conduit_site(const Sim *sim, const StepChange *change, const RayHit *hit) {
    Site within = {hit->cell, hit->face}, before = {int3_step(hit->cell, hit->face), hit->face};
    bool shows = !hit->pane && pieces_exposed(sim->grid, hit->cell) &&
                 (hit->face == FACE_TOP || !grid_opaque(sim->grid, hit->cell));
    if (change->cuts && piece_conduit(sim->grid, spot_of(sim, change, before)) == change->cuts)
        return before;
    return shows || hit->face == FACE_TOP ? within : before;
}

// Building takes no notice of it.
static bool gives_way(const Grid *grid, CellValue block) {
    return !block || grid_block(grid, block)->liquid || grid_block(grid, block)->draw == DRAW_PLANT;
}

static bool has_support(const Grid *grid, Int3 cell) {
    for (Face face = 0; face < FACE_COUNT; face++)
        if (grid_solid(grid, int3_step(cell, face)))
            return true;
    return false;
}

// A hole in the floor has no face to aim at from above, so it is the cell where the ray passes the
// level of the feet. Ground is seldom level, so there it counts only when nothing else is in reach.
static bool find_hole(const Sim *sim, Vec3 eye, Vec3 direction, const RayHit *hit, Int3 *cell) {
    double level = floor(eye.y - sim->kind->eye + 0.01),
           distance = direction.y < -0.01 ? (level - eye.y) / direction.y : INFINITY;
    if (distance > AIM_HEIGHT ||
        (hit->block && (sim->grid->land || hit->distance < distance + 0.001)))
        return false;
    *cell = vec3_cell(vec3_add(eye, vec3_scale(direction, distance + 0.001)));
    return true;
}

bool building_site(const Sim *sim, const StepChange *change, Vec3 eye, Vec3 direction,
                   const RayHit *hit, Site *site) {
    *site = (Site){hit->cell, hit->face};
    if (change->lays || change->cuts) {
        *site = conduit_site(sim, change, hit);
        return hit->block;
    }
    if (change->from)
        return hit->block && hit->pane == change->pane;
    if (!change->pane && !change->places && find_hole(sim, eye, direction, hit, &site->cell))
        return true;
    bool is_plant = hit->block && !hit->pane && gives_way(sim->grid, hit->block);
    site->cell = is_plant ? hit->cell : int3_step(hit->cell, hit->face);
    if (change->pane) { // on the far edge of the floor that is looked at
        Axis axis = fabs(direction.x) > fabs(direction.z) ? AXIS_X : AXIS_Z;
        site->face = face_towards(axis, direction.on[axis] > 0);
        if (grid_pane(sim->grid, site->cell, site->face)) // and then above that
            site->cell.y++;
    }
    return hit->block && !hit->pane &&
           (hit->face == FACE_TOP || is_plant || !(change->pane || change->places));
}

bool building_applies(const Sim *sim, const StepChange *change, Site site) {
    const Grid *grid = sim->grid;
    if (!sim_check_cell(sim, site.cell, &(Error){""}))
        return false;
    if (change->lays || change->cuts)
        return piece_conduit(grid, spot_of(sim, change, site)) == change->cuts &&
               (change->lays || pieces_exposed(grid, site.cell));
    CellValue block = grid_get(grid, PLANE_BLOCK, site.cell);
    block = !change->from && gives_way(grid, block) ? 0 : block;
    if (change->pane)
        return grid_pane(grid, site.cell, site.face) == change->from &&
               (change->from || (!block && !grid_solid(grid, int3_step(site.cell, site.face))));
    if (block != change->from)
        return false;
    bool tiled = grid_get(grid, PLANE_SPRITE + FACE_TOP, site.cell) != 0;
    if (is_painting(change))
        return site.face == FACE_TOP && tiled == !change->paint;
    // A floor's tiles come up before its plating.
    return block ? !(tiled && site.face == FACE_TOP) : has_support(grid, site.cell);
}

Box building_box(const StepChange *change, Site site) {
    return change->pane ? box_of_face(site.cell, site.face)
                        : box_of_cells((Cells){site.cell, site.cell});
}

const char *building_obstacle(const Sim *sim, const StepChange *change, Site site) {
    if (change->lays && !pieces_exposed(sim->grid, site.cell))
        return "Lift the tiles first";
    if (change->from || change->lays || change->cuts)
        return NULL;
    Box box = building_box(change, site);
    SpaceSearch search = space_near(&sim->space, box);
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        const Look *look = look_of(sim->entities, entity);
        // Whatever stands on the floor there would be walled in, and so would an open door.
        Box own =
            box_grow(look && look->shape == SHAPE_BILLBOARD && !other->solid ? aim_box(sim, entity)
                                                                             : other->box,
                     -0.02);
        if ((other->solid ||
             (look && (look->shape == SHAPE_BILLBOARD || body_of(sim->entities, entity)))) &&
            box_meets(own, box))
            return "Something is in the way";
    }
    return NULL;
}

void building_do(Sim *sim, const StepChange *change, Site site, double yaw) {
    Error error; // the site has been checked
    if (change->lays)
        piece_lay(sim->grid, site.cell, change->lays);
    else if (change->cuts)
        piece_remove(sim->grid, spot_of(sim, change, site));
    else if (change->places)
        sim_spawn(sim, change->places, (Place){cell_foot(site.cell), 90 * floor(yaw / 90 + 0.5), 0},
                  NULL);
    else if (change->pane)
        pane_command.apply(sim, &(Pane){site.cell, site.face, change->to}, &(EntityId){0}, &error);
    else if (is_painting(change))
        grid_set(sim->grid, PLANE_SPRITE + FACE_TOP, site.cell, (CellValue)change->paint);
    else
        fill_command.apply(sim, &(Fill){site.cell, site.cell, change->to}, &(EntityId){0}, &error);
}
