import QtQuick
import Lockstep

Rectangle {
    anchors.fill: parent
    anchors.margins: -3
    radius: 9
    color: "transparent"
    border.color: Theme.accent
    border.width: 2
}
