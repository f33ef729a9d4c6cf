"""What a visitor has done, as frozen values that serialise. Nothing here knows Streamlit."""
