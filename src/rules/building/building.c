#include "rules/building/building.h"

#include "sim/commands.h"

static bool is_painting(const StepChange *change) {
    return change->from && change->from == change->to && !change->places;
}

static bool has_support(const Grid *grid, Int3 cell) {
    for (Face face = 0; face < FACE_COUNT; face++)
        if (grid_solid(grid, int3_step(cell, face)))
            return true;
    return false;
}

// A hole in the floor has no face to aim at from above, so it is the cell where the ray passes the
// level of the feet.
static bool find_hole(const Sim *sim, Vec3 eye, Vec3 direction, const RayHit *hit, Int3 *cell) {
    double level = floor(eye.y - sim->kind->eye + 0.01),
           distance = direction.y < -0.01 ? (level - eye.y) / direction.y : INFINITY;
    if (distance > AIM_HEIGHT || (hit->block && hit->distance < distance + 0.001))
        return false;
    *cell = vec3_cell(vec3_add(eye, vec3_scale(direction, distance + 0.001)));
    return true;
}

bool building_site(const Sim *sim, const StepChange *change, Vec3 eye, Vec3 direction,
                   const RayHit *hit, Site *site) {
    *site = (Site){hit->cell, hit->face};
    if (change->from)
        return hit->block && hit->pane == change->pane;
    if (!change->pane && !change->places && find_hole(sim, eye, direction, hit, &site->cell))
        return true;
    site->cell = int3_step(hit->cell, hit->face);
    if (change->pane) { // on the far edge of the floor that is looked at
        Axis axis = fabs(direction.x) > fabs(direction.z) ? AXIS_X : AXIS_Z;
        site->face = face_towards(axis, direction.on[axis] > 0);
        if (grid_pane(sim->grid, site->cell, site->face)) // and then above that
            site->cell.y++;
    }
    return hit->block && !hit->pane && (hit->face == FACE_TOP || !(change->pane || change->places));
}

bool building_applies(const Sim *sim, const StepChange *change, Site site) {
    const Grid *grid = sim->grid;
    if (!sim_check_cell(sim, site.cell, &(Error){""}))
        return false;
    CellValue block = grid_get(grid, PLANE_BLOCK, site.cell);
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
    if (change->from)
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

void building_do(Sim *sim, const StepChange *change, Site site) {
    Error error; // the site has been checked
    if (change->places)
        sim_spawn(sim, change->places, (Place){.position = cell_foot(site.cell)}, NULL);
    else if (change->pane)
        pane_command.apply(sim, &(Pane){site.cell, site.face, change->to}, &(EntityId){0}, &error);
    else if (is_painting(change))
        grid_set(sim->grid, PLANE_SPRITE + FACE_TOP, site.cell, (CellValue)change->paint);
    else
        fill_command.apply(sim, &(Fill){site.cell, site.cell, change->to}, &(EntityId){0}, &error);
}
