#include "client/dolls.h"

#include "rules/attire/attire.h"
#include "rules/health/health.h"

// Rows of a sheet: a hat hides the hair above the brow, and a uniform's hat ends at the chin.
enum { BROW_ROW = 8, CHIN_ROW = 14, CROWN_ROW = 5 };
// Standing, and four steps.
enum { WALK_FRAMES = 5 };
enum { DYES_OF_SKIN, DYES_OF_HAIR };

typedef struct {
    const Content *content;
    SpriteView view;
    uint32_t step;
    bool cuffed, asleep;
    Doll doll;
} Dresser;

static NameId sprite_named(const Content *content, const char *name) {
    NameId id = 0;
    names_find(&content->names[KIND_SPRITE], slice_of(name), &id);
    return id;
}

static Int3 dye_of(const Content *content, int row, int32_t index) {
    const Sprite *dyes = &content->sprites[sprite_named(content, "sprites/people/dyes")];
    Pixel dye = content->cells.items[dyes->first].pixels[row * SPRITE_SIDE + index];
    return int3(dye.r, dye.g, dye.b);
}

// The trunk and the head sink with every other step.
static int bob_of(const Dresser *dresser) {
    return (int)dresser->step % 2;
}

// One column of a sheet that has no steps of its own.
static Ply still_ply(const Dresser *dresser, NameId sprite, uint32_t column, Int3 tint) {
    return (Ply){sprite_cell(&dresser->content->sprites[sprite], column, dresser->view), 0,
                 SPRITE_SIDE, bob_of(dresser), tint};
}

static Ply walking_ply(const Dresser *dresser, NameId sprite, Int3 tint) {
    bool still = dresser->content->sprites[sprite].frames == 1;
    Ply ply = still_ply(dresser, sprite, dresser->step + WALK_FRAMES * dresser->cuffed, tint);
    ply.drop = still ? ply.drop : 0;
    return ply;
}

static void lay(Dresser *dresser, Ply ply) {
    assert(dresser->doll.count < COUNT_OF(dresser->doll.plies));
    dresser->doll.plies[dresser->doll.count++] = ply;
}

static Garment garment_of_kind(const Content *content, NameId archetype) {
    const Garment *garment = archetype_component(content, archetype, &garment_fields);
    return garment ? *garment : (Garment){0};
}

static void lay_garment(Dresser *dresser, Garment garment) {
    if (garment.sprite)
        lay(dresser, walking_ply(dresser, garment.sprite, TINT_WHITE));
}

static NameId uniform_or_usual(const Content *content, NameId uniform) {
    return uniform ? uniform : sprite_named(content, "sprites/uniforms/assistant");
}

static bool has_hat(const Content *content, NameId uniform) {
    const SpriteCell *front = &content->cells.items[content->sprites[uniform].first];
    return front->pixels[(CROWN_ROW - 1) * SPRITE_SIDE + SPRITE_SIDE / 2].a != 0;
}

static void dress_head(Dresser *dresser, const PersonLooks *looks, NameId uniform, Garment hat) {
    const Content *content = dresser->content;
    lay(dresser, still_ply(dresser, sprite_named(content, "sprites/people/head"), 0,
                           dye_of(content, DYES_OF_SKIN, looks->skin)));
    lay(dresser, still_ply(dresser, sprite_named(content, "sprites/people/eyes"), dresser->asleep,
                           TINT_WHITE));
    Ply hair = still_ply(dresser, sprite_named(content, "sprites/people/hair"),
                         (uint32_t)looks->hair, dye_of(content, DYES_OF_HAIR, looks->hair_color));
    hair.top = hat.sprite || has_hat(content, uniform) ? BROW_ROW : 0;
    if (!hat.covers)
        lay(dresser, hair);
    Ply own_hat = walking_ply(dresser, uniform, TINT_WHITE);
    own_hat.end = CHIN_ROW + bob_of(dresser) - own_hat.drop;
    lay(dresser, hat.sprite ? walking_ply(dresser, hat.sprite, TINT_WHITE) : own_hat);
}

static Doll dress(Dresser dresser, const PersonLooks *looks, const Attire *attire) {
    const Content *content = dresser.content;
    NameId uniform = uniform_or_usual(content, attire->uniform);
    Garment suit = garment_of_kind(content, attire->suit);
    Ply clothes = walking_ply(&dresser, uniform, TINT_WHITE);
    clothes.top = CHIN_ROW + bob_of(&dresser) - clothes.drop;
    if (!suit.covers)
        lay(&dresser, clothes);
    lay_garment(&dresser, suit);
    lay_garment(&dresser, garment_of_kind(content, attire->belt));
    if (!suit.covers)
        lay(&dresser, walking_ply(&dresser, sprite_named(content, "sprites/people/hands"),
                                  dye_of(content, DYES_OF_SKIN, looks->skin)));
    dress_head(&dresser, looks, uniform, garment_of_kind(content, attire->head));
    lay_garment(&dresser, garment_of_kind(content, attire->back));
    return dresser.doll;
}

Doll dolls_standing(const Content *content, const PersonLooks *looks, NameId uniform,
                    SpriteView view) {
    return dress((Dresser){.content = content, .view = view}, looks, &(Attire){.uniform = uniform});
}

static const Attire *attire_shown(const Sim *sim, EntityRef person) {
    const Attire *attire = attire_of(sim->entities, person);
    return attire ? attire : attire_fields.defaults;
}

NameId dolls_clothes(const Sim *sim, EntityRef person) {
    const Attire *attire = attire_shown(sim, person);
    Garment suit = garment_of_kind(sim->content, attire->suit);
    if (!looks_of(sim->entities, person))
        return 0;
    return suit.covers ? suit.sprite : uniform_or_usual(sim->content, attire->uniform);
}

bool dolls_add(Scene *scene, const Lights *lights, Crops *crops, const Sim *sim, EntityRef person,
               const Subject *subject) {
    const PersonLooks *looks = looks_of(sim->entities, person);
    bool dead = health_dead(sim, person),
         lying = dead || entity_has(sim->entities, person, &prone_fields);
    // A plain sprite has a picture of its own for death.
    if (subject->look->size.y == 0 || (!looks && (dead || !lying)))
        return false;
    Dresser dresser = {sim->content, VIEW_FRONT, 0,
                       entity_has(sim->entities, person, &cuffed_fields), .asleep = lying};
    if (!lying) {
        dresser.view = figures_view_of(&scene->camera, subject);
        dresser.step = figures_frame(scene, subject, WALK_FRAMES);
    }
    if (looks)
        dresser.doll = dress(dresser, looks, attire_shown(sim, person));
    else
        lay(&dresser, still_ply(&dresser, subject->look->sprite, 0, TINT_WHITE));
    figures_stack(scene, lights, crops, subject,
                  (Stack){dresser.doll.plies, dresser.doll.count, lying});
    return true;
}
