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

        PathSvg {
            path: "M 3 19 L 3 12 A 9 9 0 0 1 21 12"
        }
    }

    ShapePath {
        strokeColor: "transparent"
        fillColor: Theme.waiting

        PathSvg {
            path: "M 16 12 L 26 12 L 21 19 Z"
        }
    }
}
