#include "client/shift/character.h"

#include "base/os.h"
#include "client/shift/pieces.h"
#include "content/job.h"
#include "rules/shift/lobby.h"
#include "sim/players.h"

#include <stdio.h>

#define SECONDS_BETWEEN_SENDS 0.4
#define SECONDS_FOR_A_VIEW 1.5
#define CHOICE_HEIGHT 34.0F

static int32_t within(const char *const *names, uint64_t number) {
    uint64_t count = 1;
    while (names[count])
        count++;
    return (int32_t)(number % count);
}

static PersonLooks looks_numbered(uint64_t skin, uint64_t hair, uint64_t hair_color) {
    return (PersonLooks){within(attire_skin_names, skin), within(attire_hair_names, hair),
                         within(attire_hair_color_names, hair_color)};
}

// Those of another server's packs are passed over.
static NameList read_jobs(const Content *content, Slice words) {
    NameList jobs = {0};
    NameId job = 0;
    for (Slice word; jobs.count < PREFERENCE_LIMIT && (word = text_take_word(&words)).size;)
        if (names_find(&content->names[KIND_JOB], word, &job) && content->jobs[job].crew &&
            !name_list_has(&jobs, job))
            jobs.items[jobs.count++] = job;
    return jobs;
}

void character_open(CharacterSheet *sheet, const Playhouse *house) {
    const Preferences *preferences = &house->display->preferences;
    const Persona *persona = &preferences->persona;
    const Sim *sim = house->connection->sim;
    const PersonLooks *now = looks_of(sim->entities, sim_find(sim, house->connection->self));
    sheet->name = text_field_create(NAME_LENGTH_LIMIT);
    text_field_set(sheet->name, preferences->settings.name.bytes);
    sheet->jobs = read_jobs(sim->content, slice_of(persona->jobs.bytes));
    if (preferences->has_persona)
        sheet->looks = looks_numbered((uint64_t)persona->skin, (uint64_t)persona->hair,
                                      (uint64_t)persona->hair_color);
    else
        sheet->looks = now ? *now : looks_numbered(os_random(), os_random(), os_random());
}

void character_free(CharacterSheet *sheet) {
    text_field_destroy(sheet->name);
    *sheet = (CharacterSheet){0};
}

void character_keep(CharacterSheet *sheet, const Playhouse *house) {
    Preferences *preferences = &house->display->preferences;
    Persona *persona = &preferences->persona;
    *persona = (Persona){sheet->looks.skin, sheet->looks.hair, sheet->looks.hair_color, {""}};
    for (size_t i = 0, used = 0; i < sheet->jobs.count; i++, used = strlen(persona->jobs.bytes))
        snprintf(persona->jobs.bytes + used, sizeof persona->jobs.bytes - used, "%s%s",
                 i ? " " : "",
                 content_name(house->connection->sim->content, KIND_JOB, sheet->jobs.items[i]));
    preferences->has_persona = preferences->changed = sheet->unsent = true;
}

void character_send(CharacterSheet *sheet, const Playhouse *house, bool at_once) {
    sheet->since_sent += house->seconds;
    if (!sheet->unsent || (!at_once && sheet->since_sent < SECONDS_BETWEEN_SENDS))
        return;
    // A name from the command line stands until they type another.
    REQUEST(house->connection, Character, character,
            .name = sheet->renamed ? text_field_text(sheet->name) : slice_of(""),
            .skin = sheet->looks.skin, .hair = sheet->looks.hair,
            .hair_color = sheet->looks.hair_color, .jobs = sheet->jobs);
    sheet->unsent = false;
    sheet->since_sent = 0;
}

void character_prefer(CharacterSheet *sheet, const Playhouse *house, NameId job) {
    NameList others = {0};
    for (uint32_t i = 0; i < sheet->jobs.count; i++)
        if (sheet->jobs.items[i] != job)
            others.items[others.count++] = sheet->jobs.items[i];
    if (others.count == sheet->jobs.count) {
        others.count = MIN(others.count, PREFERENCE_LIMIT - 1);
        others.items[others.count++] = job;
    }
    sheet->jobs = others;
    character_keep(sheet, house);
}

static bool run_look(Ui *ui, Rect *room, const char *label, const char *const *names,
                     int32_t *look) {
    Rect row = cut_top(room, CHOICE_HEIGHT, 6);
    ui_label(ui, cut_left(&row, 58, 0), label, (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    size_t chosen = (size_t)*look;
    bool changed = ui_choice(ui, row, names, &chosen);
    *look = (int32_t)chosen;
    return changed;
}

// Returns whether it changed.
static bool run_name(CharacterSheet *sheet, const Playhouse *house, Rect row) {
    const Sim *sim = house->connection->sim;
    EntityRef self = sim_find(sim, house->connection->self);
    Text *name = &house->display->preferences.settings.name, before = *name;
    ui_text_field(&house->display->ui, row, sheet->name,
                  self.slot && sheet->renamed ? sim_title(sim, self) : "Type your name");
    text_set(name, text_field_text(sheet->name), &(Error){""});
    bool changed = strcmp(before.bytes, name->bytes) != 0;
    sheet->renamed |= changed;
    return changed;
}

bool character_run(CharacterSheet *sheet, const Playhouse *house, Rect room, NameId uniform) {
    static const SpriteView views[] = {VIEW_FRONT, VIEW_FRONT, VIEW_RIGHT, VIEW_BACK, VIEW_LEFT};
    Ui *ui = &house->display->ui;
    pieces_heading(ui, &room, "Your character");
    if (!house->display->preferences.settings.reduced_motion)
        sheet->turning += house->seconds / SECONDS_FOR_A_VIEW;
    Rect figure = cut_top(&room, room.height - 4 * (CHOICE_HEIGHT + 6) - 2, ROW_GAP);
    pieces_figure(house, figure, &sheet->looks, uniform,
                  views[(size_t)sheet->turning % COUNT_OF(views)]);
    bool changed = run_name(sheet, house, cut_top(&room, CHOICE_HEIGHT, 6));
    bool typing = ui_last_has_focus(ui);
    changed |= run_look(ui, &room, "Skin", attire_skin_names, &sheet->looks.skin);
    changed |= run_look(ui, &room, "Hair", attire_hair_names, &sheet->looks.hair);
    changed |= run_look(ui, &room, "Colour", attire_hair_color_names, &sheet->looks.hair_color);
    if (changed) {
        sheet->turning = 0;
        character_keep(sheet, house);
    }
    return typing;
}
