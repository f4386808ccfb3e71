#include "client/buildings.h"

// They are sorted into this many shells around the eye, each a block thick but the last.
enum { SHELLS = 256 };
// Fewer pieces than this are quicker to draw than to cull.
enum { LEAST_CULLED = 64 };

void buildings_free(Buildings *buildings) {
    VEC_FREE(&buildings->pieces);
    for (size_t i = 0; i < COUNT_OF(buildings->seen); i++)
        table_free(&buildings->seen[i]);
}

void buildings_hold_back(Buildings *buildings, ModelList *list, EntityId id) {
    HeldPiece piece = {list->instances.items[--list->instances.count], id, 0};
    VEC_PUSH(&buildings->pieces, piece);
}

// One that shows through a narrow gap does so only in some frames, and must not flicker.
static bool has_shown_lately(Buildings *buildings, const Model *model, const HeldPiece *piece) {
    uint64_t frame = buildings->frame, seen = frame;
    if (occlusion_hides(&buildings->occlusion, model, &piece->instance))
        seen = table_number(&buildings->seen[(frame + 1) % 2], key_of(piece->id));
    else
        occlusion_add(&buildings->occlusion, model, &piece->instance);
    if (!seen || seen + OCCLUSION_FRAMES < frame)
        return false;
    table_set_number(&buildings->seen[frame % 2], key_of(piece->id), seen);
    return true;
}

void buildings_add(Buildings *buildings, Scene *scene) {
    uint32_t shells[SHELLS] = {0};
    for (uint32_t i = 0; i < buildings->pieces.count; i++) {
        HeldPiece *piece = &buildings->pieces.items[i];
        double distance = vec3_length(affine_point(piece->instance.place, vec3(0, 0, 0)));
        uint32_t *shell = &shells[(int)MIN(distance, SHELLS - 1)];
        piece->next = *shell;
        *shell = i + 1;
    }
    bool culls = buildings->pieces.count >= LEAST_CULLED && scene->camera.span == 0;
    table_clear(&buildings->seen[++buildings->frame % 2]);
    if (culls)
        occlusion_clear(&buildings->occlusion, &scene->camera, buildings->frame);
    for (int shell = 0; shell < SHELLS; shell++) {
        for (uint32_t at = shells[shell]; at; at = buildings->pieces.items[at - 1].next) {
            const HeldPiece *piece = &buildings->pieces.items[at - 1];
            const Model *model = &scene->models.content->models[piece->instance.model];
            if (!culls || has_shown_lately(buildings, model, piece))
                VEC_PUSH(&scene->models.instances, piece->instance);
        }
    }
    buildings->pieces.count = 0;
}
