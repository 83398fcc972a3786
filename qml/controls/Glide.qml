import QtQuick
import Lockstep

NumberAnimation {
    duration: Theme.move
    easing.type: Easing.InOutCubic
}
