#include "sim/solids.h"

enum { SOLID_BIN_BITS = 2 };

typedef struct SolidBin {
    VEC(const Solid *) solids;
} SolidBin;

void solids_free(Solids *solids) {
    TABLE_EACH (entry, &solids->bins)
        VEC_FREE(&((SolidBin *)entry->pointer)->solids);
    table_free_pointers(&solids->bins);
    table_free_pointers(&solids->by_entity);
}

static Cells bins_of(Box box) {
    return cells_shift(box_cells(box), SOLID_BIN_BITS);
}

static void enter_bin(Solids *solids, Int3 at, const Solid *solid) {
    SolidBin *bin = table_pointer(&solids->bins, int3_key(at));
    if (!bin)
        table_set_pointer(&solids->bins, int3_key(at), bin = NEW(SolidBin));
    VEC_PUSH(&bin->solids, solid);
    size_t index = bin->solids.count - 1;
    for (; index && bin->solids.items[index - 1]->id > solid->id; index--)
        bin->solids.items[index] = bin->solids.items[index - 1];
    bin->solids.items[index] = solid;
}

static void leave_bin(Solids *solids, Int3 at, const Solid *solid) {
    SolidBin *bin = table_pointer(&solids->bins, int3_key(at));
    size_t kept = 0;
    VEC_EACH (each, &bin->solids)
        if (*each != solid)
            bin->solids.items[kept++] = *each;
    if ((bin->solids.count = kept))
        return;
    table_remove(&solids->bins, int3_key(at));
    VEC_FREE(&bin->solids);
    free(bin);
}

static void move_between(Solids *solids, const Solid *solid, Cells from, Cells to) {
    BOX_EACH (at, from)
        if (!cells_contain(to, at))
            leave_bin(solids, at, solid);
    BOX_EACH (at, to)
        if (!cells_contain(from, at))
            enter_bin(solids, at, solid);
}

void solids_put(Solids *solids, EntityId id, const Slab *slabs, size_t count) {
    Solid *solid = table_pointer(&solids->by_entity, key_of(id));
    if (solid && solid->count != count) {
        move_between(solids, solid, bins_of(solid->bounds), cells_none());
        table_remove(&solids->by_entity, key_of(id));
        free(solid);
        solid = NULL;
    }
    if (!count)
        return;
    Cells before = solid ? bins_of(solid->bounds) : cells_none();
    if (!solid)
        table_set_pointer(&solids->by_entity, key_of(id),
                          solid = memory_zeroed(1, sizeof(Solid) + count * sizeof(Slab)));
    *solid = (Solid){id, slab_bounds(slabs), count};
    for (size_t i = 0; i < count; i++)
        solid->bounds = box_union(solid->bounds, slab_bounds(&slabs[i]));
    memcpy(solid->slabs, slabs, count * sizeof(Slab));
    move_between(solids, solid, before, bins_of(solid->bounds));
}

SolidSearch solids_near(const Solids *solids, Box box) {
    Cells bins = solids->bins.count ? bins_of(box) : cells_none();
    return (SolidSearch){.solids = solids, .box = box, .bins = bins, .at = cells_first(bins)};
}

const Solid *solids_next(SolidSearch *search) {
    for (; search->at.y <= search->bins.max.y;
         search->at = cells_next(search->bins, search->at), search->next = 0) {
        if (!search->next)
            search->bin = table_pointer(&search->solids->bins, int3_key(search->at));
        while (search->bin && search->next < search->bin->solids.count) {
            const Solid *solid = search->bin->solids.items[search->next++];
            // Only in the first bin that the two share.
            if (box_meets(solid->bounds, search->box) &&
                int3_equal(search->at, int3_max(bins_of(solid->bounds).min, search->bins.min)))
                return solid;
        }
    }
    return NULL;
}

SolidHit solids_ray(const Solids *solids, Vec3 from, Vec3 direction, double reach,
                    EntityId skipped) {
    SolidHit hit = {0, reach};
    Vec3 end = vec3_add(from, vec3_scale(direction, reach));
    SolidSearch search = solids_near(solids, box_union((Box){from, from}, (Box){end, end}));
    for (const Solid *solid; (solid = solids_next(&search));) {
        for (size_t i = 0; solid->id != skipped && i < solid->count; i++) {
            double distance = slab_ray(&solid->slabs[i], from, direction);
            if (distance > 0 && distance < hit.distance)
                hit = (SolidHit){solid->id, distance};
        }
    }
    return hit;
}
