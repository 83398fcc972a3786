import QtQuick
import QtQuick.Shapes
import Lockstep

// From a pointer's line, through the margin, to the line that it leads to.
Shape {
    id: arrow

    required property real from
    required property real to
    required property int lane
    required property bool dangling
    property real pitch: 22
    readonly property color colour: dangling ? Theme.danger : Theme.accent
    readonly property real reach: 13 + 6 * lane
    readonly property real tail: (from + 0.5) * pitch - y + (from === to ? 4 : 0)
    readonly property real tip: (to + 0.5) * pitch - y - (from === to ? 4 : 0)
    readonly property real bend: Math.sign(tip - tail) * Math.min(6, Math.abs(tip - tail) / 2)

    objectName: "pointer"
    y: Math.min(from, to) * pitch
    width: reach + 2
    height: (Math.abs(to - from) + 1) * pitch
    antialiasing: true

    ShapePath {
        startX: 0
        startY: arrow.tail
        strokeColor: arrow.colour
        strokeWidth: 1.6
        strokeStyle: arrow.dangling ? ShapePath.DashLine : ShapePath.SolidLine
        dashPattern: [2, 2]
        fillColor: "transparent"

        PathLine { x: arrow.reach - 6; y: arrow.tail }
        PathQuad { x: arrow.reach; y: arrow.tail + arrow.bend; controlX: arrow.reach; controlY: arrow.tail }
        PathLine { x: arrow.reach; y: arrow.tip - arrow.bend }
        PathQuad { x: arrow.reach - 6; y: arrow.tip; controlX: arrow.reach; controlY: arrow.tip }
        PathLine { x: 5; y: arrow.tip }
    }

    ShapePath {
        startX: 0
        startY: arrow.tip
        strokeColor: "transparent"
        fillColor: arrow.colour

        PathLine { x: 7; y: arrow.tip - 4.5 }
        PathLine { x: 7; y: arrow.tip + 4.5 }
    }
}
