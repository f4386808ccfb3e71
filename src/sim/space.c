#include "sim/space.h"

static void free_bin(Bin *bin) {
    VEC_FREE(&bin->occupants);
    free(bin);
}

void space_free(Space *space) {
    TABLE_EACH (entry, &space->bins)
        free_bin(entry->pointer);
    VEC_EACH (bin, &space->spare_bins)
        free_bin(*bin);
    table_free(&space->bins);
    VEC_FREE(&space->seats);
    VEC_FREE(&space->free_handles);
    VEC_FREE(&space->spare_bins);
}

static void take_seat(Space *space, Int3 at, const Occupant *occupant) {
    Bin *bin = table_pointer(&space->bins, int3_key(at));
    if (!bin) {
        bin =
            space->spare_bins.count ? space->spare_bins.items[--space->spare_bins.count] : NEW(Bin);
        bin->at = at;
        table_set_pointer(&space->bins, int3_key(at), bin);
    }
    space->seats.items[occupant->handle - 1] = (Seat){bin, bin->occupants.count};
    VEC_PUSH(&bin->occupants, *occupant);
}

static void leave_seat(Space *space, uint32_t handle) {
    Seat seat = space->seats.items[handle - 1];
    Bin *bin = seat.bin;
    Occupant last = bin->occupants.items[--bin->occupants.count];
    bin->occupants.items[seat.index] = last;
    space->seats.items[last.handle - 1] = seat;
    if (!bin->occupants.count) {
        table_remove(&space->bins, int3_key(bin->at));
        VEC_PUSH(&space->spare_bins, bin);
    }
}

uint32_t space_put(Space *space, Vec3 position, const Occupant *occupant) {
    Occupant seated = *occupant;
    if (seated.handle) {
        leave_seat(space, seated.handle);
    } else if (space->free_handles.count) {
        seated.handle = space->free_handles.items[--space->free_handles.count];
    } else {
        VEC_PUSH(&space->seats, (Seat){0});
        seated.handle = (uint32_t)space->seats.count;
    }
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        space->largest.on[axis] =
            MAX(space->largest.on[axis], seated.box.max.on[axis] - seated.box.min.on[axis]);
    take_seat(space, int3_shift(vec3_cell(position), BIN_BITS), &seated);
    return seated.handle;
}

void space_move(Space *space, uint32_t handle, Vec3 position, const Box *box) {
    Seat seat = space->seats.items[handle - 1];
    Occupant *occupant = &seat.bin->occupants.items[seat.index];
    occupant->box = *box;
    if (!int3_equal(int3_shift(vec3_cell(position), BIN_BITS), seat.bin->at))
        space_put(space, position, occupant);
}

void space_remove(Space *space, uint32_t handle) {
    leave_seat(space, handle);
    VEC_PUSH(&space->free_handles, handle);
}

SpaceSearch space_within(const Space *space, Cells cells) {
    Cells bins = cells_shift(cells, BIN_BITS);
    return (SpaceSearch){.space = space, .bins = bins, .at = cells_first(bins)};
}

SpaceSearch space_near(const Space *space, Box box) {
    // A position is the middle of a box's underside. The margin allows for rounding.
    Vec3 reach = vec3(space->largest.x / 2 + 0.001, 0.001, space->largest.z / 2 + 0.001);
    box = (Box){vec3_sub(box.min, reach), vec3_add(box.max, reach)};
    box.min.y -= space->largest.y;
    return space_within(space, box_cells(box));
}

bool space_next_bin(SpaceSearch *search) {
    while (search->at.y <= search->bins.max.y) {
        const Bin *bin = table_pointer(&search->space->bins, int3_key(search->at));
        search->at = cells_next(search->bins, search->at);
        if (bin) {
            search->next = bin->occupants.items;
            search->end = search->next + bin->occupants.count;
            return true;
        }
    }
    return false;
}
