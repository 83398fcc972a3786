import QtQuick
import Lockstep

// Box stands for a rounded Rectangle throughout: the window always uses Qt Quick's software renderer, which
// scales a Rectangle's corners badly.
Box {
    radius: 10
    color: Theme.card
    outline: Theme.line
}
