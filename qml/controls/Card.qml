import QtQuick
import Lockstep

Rectangle {
    radius: 10
    color: Theme.card
    border.color: Theme.line
}
