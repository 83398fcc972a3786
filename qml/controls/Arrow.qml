import QtQuick
import QtQuick.Shapes
import Lockstep

// An arrow that leaves and arrives upright, or level. It is no larger than it must be, because the
// software renderer repaints all of an item that changes.
Shape {
    id: arrow

    property point start
    property point end
    property bool level: false
    property bool dashed: false
    property color colour: Theme.muted

    readonly property real head: 7
    readonly property point tail: Qt.point(start.x - x, start.y - y)
    readonly property point tip: Qt.point(end.x - x, end.y - y)
    readonly property real alongX: level ? Math.sign(end.x - start.x) : 0
    readonly property real alongY: level ? 0 : Math.sign(end.y - start.y)
    readonly property point neck: Qt.point(tip.x - head * alongX, tip.y - head * alongY)

    x: Math.min(start.x, end.x) - head
    y: Math.min(start.y, end.y) - head
    width: Math.abs(end.x - start.x) + 2 * head
    height: Math.abs(end.y - start.y) + 2 * head
    antialiasing: true

    ShapePath {
        startX: arrow.tail.x
        startY: arrow.tail.y
        strokeColor: arrow.colour
        strokeWidth: 2
        strokeStyle: arrow.dashed ? ShapePath.DashLine : ShapePath.SolidLine
        dashPattern: [2.5, 2]
        capStyle: ShapePath.FlatCap
        fillColor: "transparent"

        PathCubic {
            x: arrow.neck.x
            y: arrow.neck.y
            control1X: arrow.level ? arrow.neck.x : arrow.tail.x
            control1Y: arrow.level ? arrow.tail.y : arrow.neck.y
            control2X: arrow.level ? arrow.tail.x : arrow.neck.x
            control2Y: arrow.level ? arrow.neck.y : arrow.tail.y
        }
    }

    ShapePath {
        startX: arrow.tip.x
        startY: arrow.tip.y
        strokeColor: "transparent"
        fillColor: arrow.colour

        PathLine {
            x: arrow.neck.x + 5 * arrow.alongY
            y: arrow.neck.y + 5 * arrow.alongX
        }

        PathLine {
            x: arrow.neck.x - 5 * arrow.alongY
            y: arrow.neck.y - 5 * arrow.alongX
        }
    }
}
