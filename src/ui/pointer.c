/* The mouse. */
#include "state.h"

#define VISIT_SECONDS 4.0
#define HOLD_SECONDS 0.4

void hotspot_add(Ui *ui, Box box, HotKind kind, int value) {
    if (ui->hotspot_count < HOTSPOTS_MAX)
        ui->hotspots[ui->hotspot_count++] = (Hotspot){box, kind, value};
}

/* The last one drawn is on top. */
static const Hotspot *hotspot_at(const Ui *ui, Spot spot) {
    for (int i = ui->hotspot_count - 1; i >= 0; i--)
        if (box_contains(ui->hotspots[i].box, spot.column, spot.row)) return &ui->hotspots[i];
    return NULL;
}

/* In a scene for watching, a dog would spoil what is being measured. So the pointer brings it only
 * for a visit, and not at all while it is on its way to a slider or to an agent to inspect. */
static void lead_dog(Ui *ui) {
    Pointer *pointer = &ui->pointer;
    const bool away = !dog_body(game_dog(ui->game));
    if (away &&
        (pointer->unwelcome || ui->panel != PANEL_NONE || ui->inspector.open || ui_is_still(ui)))
        return;
    if (away || pointer->visit_ends > 0) pointer->visit_ends = ui->awake + VISIT_SECONDS;
    arrow_keys_release(&ui->arrows);
    ui->steered = vec2(0, 0);
    actions_take_dog(ui);
    ui_command(ui, (Command){COMMAND_DOG, .vector = view_point_at(&ui->view, pointer->at)});
}

static void add_agent(Ui *ui) {
    if (ui->awake >= ui->pointer.adds_from)
        ui->pointer.adding = actions_add(ui, view_point_at(&ui->view, ui->pointer.at));
}

static void drag(Ui *ui) {
    const Hotspot *slider = &ui->pointer.slider;
    const double share = widget_slider_share(slider->box, ui->pointer.at.column);
    if (slider->kind == HOT_FUEL)
        fuel_slide(ui, share);
    else if (ui->panel == PANEL_TUNING)
        tuning_slide(ui, share);
}

static void press_hotspot(Ui *ui, Hotspot hotspot) {
    if (hotspot.kind == HOT_KEY) actions_press(ui, hotspot.value);
    if (hotspot.kind == HOT_ROW || hotspot.kind == HOT_SETTING)
        ui->cursors[ui->panel].chosen = hotspot.value;
    if (hotspot.kind == HOT_ROW && ui->panel == PANEL_MENU) menu_open_chosen(ui);
    if (hotspot.kind != HOT_SETTING && hotspot.kind != HOT_FUEL) return;
    ui->pointer.dragging = true;
    ui->pointer.slider = hotspot;
    drag(ui);
}

static void press_field(Ui *ui) {
    if (ui->inspector.open) {
        inspector_pick(&ui->inspector, ui->game, &ui->view,
                       view_point_at(&ui->view, ui->pointer.at));
        return;
    }
    lead_dog(ui);
    /* Where the dog runs, people click to send it, and only holding on should spoil their game. */
    const bool wary = game_scene(ui->game)->rules.pointer == POINTER_RUN || game_has_won(ui->game);
    ui->pointer.adds_from = ui->awake + (wary ? HOLD_SECONDS : 0);
    ui->pointer.adding = true;
    add_agent(ui); /* at once, since a quick click can begin and end between two steps */
}

static void turn_wheel(Ui *ui, const Hotspot *under, int sign) {
    if (ui->pointer.known) {
        actions_press(ui, sign > 0 ? '+' : '-');
    } else if (under && under->kind == HOT_SETTING) {
        ui->cursors[PANEL_TUNING].chosen = under->value;
        tuning_adjust(ui, sign);
    } else if (ui->panel != PANEL_NONE && !(under && under->kind == HOT_FUEL)) {
        panel_choose(ui, sign > 0 ? INPUT_UP : INPUT_DOWN);
    } else {
        actions_press(ui, sign > 0 ? '}' : '{');
    }
}

void pointer_let_go(Ui *ui) {
    ui->pointer.adding = ui->pointer.dragging = false;
}

void pointer_end_visit(Ui *ui) {
    if (ui->pointer.visit_ends > 0) ui->pointer.visit_ends = ui->awake;
}

void pointer_handle(Ui *ui, const Event *event) {
    Pointer *pointer = &ui->pointer;
    pointer->at = (Spot){event->column, event->row};
    if (event->kind == EVENT_RELEASE || (event->kind == EVENT_MOVE && !event->held))
        pointer_let_go(ui);
    const Hotspot *under = hotspot_at(ui, pointer->at);
    pointer->known = !under && !pointer->dragging && (ui_key_places(ui) & ON_FIELD) &&
                     box_contains(ui->view.frame, event->column, event->row);

    switch (event->kind) {
    case EVENT_MOVE:
        if (pointer->dragging) drag(ui);
        if (pointer->known) lead_dog(ui);
        if (under && under->kind == HOT_ROW && ui->panel == PANEL_MENU)
            ui->cursors[PANEL_MENU].chosen = under->value;
        break;
    case EVENT_PRESS:
        if (under)
            press_hotspot(ui, *under);
        else if (pointer->known)
            press_field(ui);
        else if (ui->panel == PANEL_HELP || ui->panel == PANEL_MENU)
            ui->panel = PANEL_NONE;
        break;
    case EVENT_WHEEL_UP: turn_wheel(ui, under, 1); break;
    case EVENT_WHEEL_DOWN: turn_wheel(ui, under, -1); break;
    default: break;
    }
}

void pointer_step(Ui *ui) {
    Pointer *pointer = &ui->pointer;
    if (pointer->adding) add_agent(ui);
    if (pointer->visit_ends == 0 || ui->awake < pointer->visit_ends || pointer->adding) return;
    pointer->visit_ends = 0;
    ui_command(ui, (Command){.kind = COMMAND_DISMISS});
}
