#include "client/research/tech_layout.h"

// How much worse it is for a neighbour to be out of line than to be far away.
enum { ASIDE_WEIGHT = 2, UNPLACED = -1 };

static int32_t find_column(TechLayout *layout, const Content *content, NameId id) {
    if (layout->cells[id].column != UNPLACED)
        return layout->cells[id].column;
    const NameList *needs = &content->techs[id].needs;
    int32_t column = 0;
    for (uint32_t i = 0; i < needs->count; i++) {
        int32_t after = find_column(layout, content, needs->items[i]) + 1;
        column = MAX(column, after);
    }
    layout->size.column = MAX(layout->size.column, column + 1);
    return layout->cells[id].column = column;
}

// Each tech that leads nowhere gets a row, and any other stands midway down what follows it.
static void find_rows(TechLayout *layout, const Content *content, NameId parent) {
    int32_t first = layout->size.row;
    for (NameId id = 1; id < layout->count; id++) {
        const NameList *needs = &content->techs[id].needs;
        if ((needs->count ? needs->items[0] : 0) == parent)
            find_rows(layout, content, id);
    }
    layout->size.row = MAX(layout->size.row, first + 1);
    layout->cells[parent].row = (first + layout->size.row - 1) / 2;
}

TechLayout tech_layout_create(const Content *content) {
    TechLayout layout = {.count = (NameId)names_count(&content->names[KIND_TECH])};
    layout.cells = NEW_ARRAY(GraphCell, layout.count);
    for (NameId id = 1; id < layout.count; id++)
        layout.cells[id].column = UNPLACED;
    for (NameId id = 1; id < layout.count; id++)
        find_column(&layout, content, id);
    find_rows(&layout, content, 0);
    return layout;
}

void tech_layout_free(TechLayout *layout) {
    free(layout->cells);
    *layout = (TechLayout){0};
}

NameId tech_layout_next(const TechLayout *layout, NameId from, GraphCell way) {
    NameId best = 0;
    int32_t least = INT32_MAX;
    for (NameId id = 1; id < layout->count; id++) {
        int32_t across = layout->cells[id].column - layout->cells[from].column,
                down = layout->cells[id].row - layout->cells[from].row,
                ahead = across * way.column + down * way.row,
                aside = abs(way.column ? down : across),
                cost = way.column ? ahead + ASIDE_WEIGHT * aside : ahead + layout->size.row * aside;
        if (ahead > 0 && cost < least) {
            least = cost;
            best = id;
        }
    }
    return best;
}
