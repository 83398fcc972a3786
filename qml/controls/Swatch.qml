pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// One entry of a legend.
Item {
    id: swatch

    property color colour
    property int thickness: 10
    property bool broken: false
    property alias text: label.text
    property string hint: ""

    implicitWidth: label.x + label.implicitWidth
    implicitHeight: label.implicitHeight

    Repeater {
        model: 2

        Rectangle {
            required property int index

            x: index * 7
            y: Math.round((swatch.height - height) / 2)
            width: swatch.broken ? 5 : 7
            height: swatch.thickness
            color: swatch.colour
        }
    }

    Note {
        id: label

        x: 19
    }

    Hint {
        text: swatch.hint
    }
}
