// editor/editor.h: the map editor: its state, which its parts share, and its frames.
#pragma once
#include "editor/clerk.h"
#include "editor/form.h"
#include "editor/mirror.h"
#include "editor/sculpt.h"
#include "editor/selection.h"
#include "editor/target.h"

typedef struct Editor Editor;

// It runs between frames, so it may open a dialog.
typedef void (*Deed)(Editor *editor);

typedef enum {
    TOOL_SELECT,
    TOOL_PLACE,
    TOOL_ERASE,
    TOOL_LINE,
    TOOL_BOX,
    TOOL_ROOM,
    TOOL_FILL,
    TOOL_REPLACE,
    TOOL_PICK,
    TOOL_LINK,
    TOOL_CARVE, // these five are in the order of SculptKind
    TOOL_HEAP,
    TOOL_SMOOTH,
    TOOL_COAT,
    TOOL_SCATTER,
    TOOL_CURRENT,
    TOOL_PATH,
    TOOL_COUNT
} EditorTool;

// From a press of the left button on the map to its release.
typedef struct {
    bool active;
    bool moves; // the selection
    Target start;
    Brush brush;
    Dab first, last;
    double reach; // how far from the eye a flying brush is held
} Stroke;

// What the tools for caves are set to, in the whole numbers that their buttons step through.
typedef struct {
    int32_t radius, roughness, tallness; // the last two in percent
    int32_t cover, density;              // in percent: of a coat, and of a scattering
    Surface surface;
    int32_t yaw, pitch, speed, height; // of a current
    Text line;                         // that points are added to, or empty
} CaveSettings;

// The palette has one for each kind of brush, and then this.
enum { SHELF_PREFABS = BRUSH_KIND_COUNT, SHELF_COUNT };

// All zeros is none.
typedef struct {
    uint16_t picture; // as in SmallLook
    NameId modelled;  // an archetype whose model stands in if there is no picture
} Icon;

typedef struct {
    int shelf;
    NameId name; // for a prefab, one of the packs' maps or 0; for an area, 0 is a new one
    const char *key, *title;
    Icon icon;
    int rank; // lower is listed first
} Swatch;

typedef struct {
    int shelf;
    TextField *search;
    Buffer searched; // what `swatches` were listed for
    bool listed;
    size_t areas; // how many there were then
    VEC(Swatch) swatches;
    Strings prefabs;
    size_t scrolled;
} Palette;

typedef enum { TAB_INSPECT, TAB_FIND, TAB_MISSION, TAB_CHECKS, TAB_SHOW, TAB_COUNT } SidebarTab;

typedef enum { PAGE_GOALS, PAGE_LINES, PAGE_SCENES, PAGE_COUNT } MissionPage;

typedef struct {
    ThingId thing;
    int32_t stage;
} ListedGoal;

// The Mission tab, with its lists as they were at one version of the map.
typedef struct {
    MissionPage page;
    uint64_t version; // plus one
    VEC(ListedGoal) goals;
    VEC(Text) lines;
    ThingId start; // the first spawn point, or 0
    size_t scrolled[PAGE_COUNT], scrolled_points;
    NameId scene; // the cinematic to preview
} MissionTab;

typedef struct {
    SidebarTab tab;
    MissionTab mission;
    Form *form;
    Json *overrides; // what the form works on, a copy of those of:
    ThingId inspected;
    uint64_t inspected_version;
    Patch inherited; // it borrows its values
    Place usual_place;
    ThingIds stack;
    TextField *query;
    Buffer queried;
    uint64_t found_version;
    ThingIds found;
    size_t scrolled[TAB_COUNT];
    size_t visited_flaw;  // plus one
    uint32_t muted_flaws; // kinds, as bits
    VEC(size_t) shown_flaws;
} Sidebar;

typedef struct {
    char *source;     // what was opened, or NULL
    const char *path; // the same, if it is a .pmap to save to; or NULL
    char *autosave;   // or NULL, if there is no data folder
    int claim;        // on that, while there is one
    uint64_t hash;    // of the bytes at `path` when they were last read or written, or 0
    bool ours;        // those were written by this editor
    bool autosaved;
    uint64_t saved_version;
} Papers;

typedef struct {
    bool grid, walls, areas, links, conduits, game_light, panels;
} Showing;

struct Editor {
    Display *display;
    Strings packs;
    const char *player;
    Content *content;
    Sketch *sketch;
    Mirror *mirror;
    View *view;
    double pipe_scale; // the view's own, which is 0 while conduits are hidden
    Clerk clerk;
    Papers papers;

    Vantage vantage;
    Showing showing;
    Rect viewport; // the part of the window that no panel covers
    Target target; // under the pointer; it stays while that is over a panel
    bool pointing; // at the map
    bool panning;
    Point last_pointer;

    EditorTool tool;
    Brush brush;                     // it holds a reference to its overrides
    NameId chosen[BRUSH_KIND_COUNT]; // the last of each kind
    int32_t box_height, room_height;
    CaveSettings cave;
    bool cave_kit; // whose tools the toolbar shows
    Stroke stroke;
    Dabs dabs; // scratch
    Selection selection;
    Map *floating;   // a clip that is about to be put down, or NULL
    ThingId linking; // the first end of a link, or 0

    Palette palette;
    Sidebar sidebar;
    TextField *typing; // which of the editor's own has the keyboard, or NULL
    bool skips_text;   // that of the key which gave it the keyboard
    Button chord;      // went down with Ctrl, and so does not steer if that is let go first
    Text tip;          // for this frame
    Rect tip_about;
    Text notice;
    bool notice_warns;
    Deed pending;
    Strings dropped;
    double started, last_frame, last_move, last_stir, notice_until;
    bool in_dialog, quitting;
    bool closed; // its window, and not only the editor
};

// It borrows the display and the name. Its map is a new one until another is opened.
Editor *editor_create(Display *display, const Strings *packs, const char *player, Error *error);
// Unless all is saved or was given up, a last autosave is left behind.
void editor_destroy(Editor *editor);
// Takes the input and draws. When there has been no input for a while, it may only wait a moment.
void editor_frame(Editor *editor);
// Draws one frame, whatever has happened.
void editor_draw(Editor *editor);

// The rest is for its parts.

// Takes over a map, in place of the one that it had.
void editor_adopt(Editor *editor, Map *map);
// Loads the packs again, and keeps the map with its history.
bool editor_reload(Editor *editor, Error *error);
// Builds the scene and starts a frame of widgets.
void editor_begin(Editor *editor);
void editor_choose(Editor *editor, BrushKind kind, NameId name, Json *overrides);
// Takes over a clip to put down, or with NULL lets go of one.
void editor_float(Editor *editor, Map *clip);
void editor_say(Editor *editor, const char *format, ...) PRINTF_LIKE(2, 3);
void editor_warn(Editor *editor, const char *text);

// Whether its map is of rock and open space at many heights, and not of decks.
static inline bool editor_is_deep(const Editor *editor) {
    return !editor->mirror->sim->kind->height;
}

static inline bool editor_unsaved(const Editor *editor) {
    return sketch_version(editor->sketch) != editor->papers.saved_version;
}
