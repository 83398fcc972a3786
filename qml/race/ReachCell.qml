import QtQuick
import Lockstep

// Whether a model reaches an outcome. If it does, this loads a schedule that shows how.
Item {
    id: cell

    property string reach: "?"
    property string model: ""
    property string outcome: ""

    signal chosen

    implicitWidth: 92

    PushButton {
        objectName: cell.model + " " + cell.outcome
        anchors.centerIn: parent
        visible: cell.reach === "yes"
        text: "yes ▸"
        hint: "Step through a schedule that ends this way under " + cell.model
        implicitHeight: 26
        Accessible.name: cell.outcome + " under " + cell.model
        onClicked: cell.chosen()
    }

    Words {
        anchors.centerIn: parent
        visible: cell.reach !== "yes"
        text: cell.reach === "no" ? "never" : "?"
        color: Theme.muted
        font.pixelSize: 13
    }
}
