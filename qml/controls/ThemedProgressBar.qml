import QtQuick
import QtQuick.Templates as T
import Lockstep

T.ProgressBar {
    id: control

    implicitHeight: 6

    background: Box {
        radius: 3
        color: Theme.line
    }

    contentItem: Item {
        Box {
            visible: control.position > 0
            width: control.position * parent.width
            height: parent.height
            radius: 3
            color: Theme.accent
        }
    }
}
