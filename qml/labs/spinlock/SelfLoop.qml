import QtQuick
import QtQuick.Shapes
import Lockstep

// A spin arrow that comes back to where it left: the thread is watching its own node.
Shape {
    width: 28
    height: 19
    antialiasing: true

    ShapePath {
        strokeColor: Theme.waiting
        strokeWidth: 2
        strokeStyle: ShapePath.DashLine
        dashPattern: [2.5, 1.5]
        capStyle: ShapePath.FlatCap
        fillColor: "transparent"
        startX: 3
        startY: 19

        PathLine { x: 3; y: 12 }
        PathCubic { x: 21; y: 12; control1X: 3; control1Y: 0; control2X: 21; control2Y: 0 }
    }

    ShapePath {
        strokeColor: "transparent"
        fillColor: Theme.waiting
        startX: 16
        startY: 12

        PathLine { x: 26; y: 12 }
        PathLine { x: 21; y: 19 }
    }
}
