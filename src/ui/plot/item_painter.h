#pragma once

class QPainter;
class QQuickItem;

namespace lockstep::ui {

// Paints all that is in `parent` again, rather than copying the screen, so that lines and text stay sharp
// at any size. It knows Text, TextInput, Rectangle, Box, painted items, and Shapes of lines and Bézier
// curves, and warns of anything else that would show on the screen. It leaves out any item whose property
// `exported` is false. The painter comes from PlotItem::withPainter.
void paintChildren(QPainter& painter, QQuickItem& parent);

} // namespace lockstep::ui
